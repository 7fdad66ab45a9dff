import tensorflow as tf


def scale(x, rate):
    return x * rate


@tf.function
def shift(x):
    return x + 1


class Warmup:
    def __init__(self):
        self.calls = 0

    def rate(self):
        self.calls += 1
        return 0.5 * self.calls
