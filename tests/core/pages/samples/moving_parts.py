# Statements whose text depends on where they stand, and whose place a step changes.
import tensorflow as tf

twice = lambda x: x * 2 if x else f"{x!r:>{x + 1}}"  # noqa: E731


def chains(x, items):
    """A docstring
    of two lines."""
    "Not a docstring."
    if x:
        return 1
    elif x is None:
        tf.print(x)
    elif items:
        items.append(items.pop())
    else:
        if x > 2:
            return 2
        x += 1
    if x:
        return 3
    if items:
        return 4


def blocks(x):
    @twice
    def inner(y=twice(x)):  # noqa: B008
        """Inside."""
        assert y, "no"

    try:
        match x:
            case [first, *_] if first and x:
                for item in x:
                    if item:
                        break
            case _:
                pass
    except ValueError as error:
        while x:
            if error:
                continue
            x -= 1
    else:
        with x as first, inner():
            del x
    finally:
        inner(first)
