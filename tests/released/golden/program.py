import tensorflow as tf


@tf.function
def f(on):
    level = 1
    report = lambda: level
    if on:
        level = 2
    return report()


def items():
    yield 1
