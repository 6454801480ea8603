"""Whether a writing is in capitals or digits, whose forms say little of the same writer's other letters."""
