"""What varied.py calls from another file."""

import tensorflow as tf


def clip(x, limit):
    norm = tf.linalg.global_norm([x])
    if norm > limit:
        x = x * (limit / norm)
    return x


def halve_until_small(x):
    while tf.reduce_max(x) > 1:
        x = clip(x / 2, 10.0)
    return x


@tf.function
def square(x):
    return x * x


class Scale(tf.Module):
    def __init__(self):
        self.factor = tf.Variable(2.0, name="factor")

    def __call__(self, x):
        with tf.name_scope("scale"):
            return x * self.factor
