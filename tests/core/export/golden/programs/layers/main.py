"""Keras 3 traces `call` without converting it, and `tf.py_function` runs eagerly."""

import keras
import tensorflow as tf


class Repeat(keras.layers.Layer):
    def __init__(self, times):
        super().__init__()
        self.times = times

    def call(self, x):
        for _ in range(self.times):
            x = x + 1.0
        return x


class Search(keras.layers.Layer):
    def call(self, x):
        label = "none"

        def rename():
            nonlocal label
            label = "some"

        if x.shape[0] > 0:
            rename()
        total = 0
        for size in x.shape:
            total += size
        else:
            print(label, total)
        return x


def describe(x):
    for value in x:
        print("value", value.numpy())
    return x


layers = [Repeat(2), Search()]


@tf.function
def run(x):
    for layer in layers:
        x = layer(x)
    return tf.py_function(describe, [x], tf.float32)


print(run(tf.zeros([2])).numpy())
