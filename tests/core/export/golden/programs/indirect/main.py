"""Functions that are reached in other ways than by their names."""

import concurrent.futures

import tensorflow as tf


class Aliased:
    def magnitude(self, x):
        if x > 0:
            size = x
        else:
            size = -x
        return size

    __call__ = magnitude


def sign(self, x):
    if x > 0:
        result = 1.0
    else:
        result = -1.0
    return result


def with_sign(cls):
    cls.__call__ = sign
    return cls


@with_sign
class Installed:
    pass


class Set:
    pass


class Plain:
    def __call__(self, x):
        return x if x > 0 else 0.0


def step(self, x):
    if x > 0:
        result = 1.0
    else:
        result = 0.0
    return result


def as_number(x):
    return float(x)


def measure(x):
    return as_number(x)


setattr(Set, "__call__", sign)
plain = Plain()
plain.__call__ = None
made = type("Made", (), {"__call__": step})()
scaler = lambda k: lambda v: v * k if v > 0 else -v
double = scaler(2.0)


@tf.function
def run(x):
    objects = [Aliased()(x), Installed()(x), Set()(x), plain(x), made(x)]
    return objects + [double(x), scaler(3.0)(x), measure(x)]


print([float(each) for each in run(tf.constant(3.0))])
with concurrent.futures.ThreadPoolExecutor(1) as pool:
    print(repr(pool.submit(measure, tf.constant(3.0)).result()))
