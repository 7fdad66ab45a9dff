import functools


def not_negative(function):
    @functools.wraps(function)
    def wrapper(x):
        if x < 0:
            x = -x
        return function(x)

    return wrapper
