"""Code that TensorFlow traces without converting it takes Python's values from eager tensors."""

import keras
import tensorflow as tf

WIDTH = tf.constant(2)


def as_count(size):
    return int(size)


def first_columns(x):
    return x[:, : int(WIDTH)]


class Tile(keras.layers.Layer):
    def __init__(self):
        super().__init__()
        self.times = tf.constant(3)
        self.is_wide = tf.constant(True)

    def call(self, x):
        x = tf.concat([x] * int(self.times), axis=1)
        return x if self.is_wide else x[:, :1]


class Crop(keras.layers.Layer):
    def call(self, x):
        return first_columns(x)


class Stack(keras.Model):
    def __init__(self):
        super().__init__()
        self.parts = [Tile(), Crop()]

    def call(self, x):
        for part in self.parts:
            x = part(x)
        return x


class Padding:
    def __init__(self):
        self.sizes = [0] * as_count(WIDTH)

    @property
    def scale(self):
        return f"{float(WIDTH):.1f}"


model = Stack()


@tf.function
def run(x):
    y = model(x)
    padding = Padding()
    print(y.shape, padding.sizes, padding.scale)
    return y, as_count(tf.reduce_sum(y))


print(run(tf.ones([1, 2])))
print(model(tf.ones([1, 2])))
