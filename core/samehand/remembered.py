"""A cache that forgets a result together with the value that it was made from."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

Value = TypeVar("Value")
Result = TypeVar("Result")


def remembered(make: Callable[[Value], Result]) -> Callable[[Value], Result]:
    """`make`, called once for each value while that lives. A result must not hold on to its value."""
    results: WeakKeyDictionary[Value, Result] = WeakKeyDictionary()

    @wraps(make)
    def recall(value: Value) -> Result:
        if value not in results:
            results[value] = make(value)
        return results[value]

    return recall
