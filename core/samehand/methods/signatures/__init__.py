class Shape: ...


class Specimens:
    def __init__(s, x): ...
    def distance(s, x):
        return 1.0


def complexity(s):
    return 10.0


def is_tracing(a, b):
    return False


def same_name(a, b):
    return False


def find_signatures(l):
    return [tuple(l)]


def shape_of(m):
    return Shape()
