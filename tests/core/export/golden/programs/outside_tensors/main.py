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


class Repeat(keras.layers.Layer):
    def call(self, x):
        try:
            times = int(tf.shape(x)[0])
        except TypeError:
            times = 2
        return tf.concat([x] * times, axis=0)


class Widen(keras.layers.Layer):
    def call(self, x):
        return tf.concat([x] * int(tf.cast(WIDTH, tf.int32)), axis=1)


def doubled(x):
    return tf.add_n([x] * int(WIDTH))


class Stack(keras.Model):
    def __init__(self):
        super().__init__()
        self.parts = [Tile(), Crop(), Repeat(), Widen()]
        self.parts.append(keras.layers.Dense(2, doubled, kernel_initializer="ones"))

    def call(self, x):
        for part in self.parts:
            x = part(x)
        return x


class Padding:
    def __init__(self):
        self.sizes = [0] * as_count(WIDTH)

    def __len__(self):
        return int(WIDTH)

    def __bool__(self):
        return int(WIDTH) > 0

    @property
    def scale(self):
        return f"{float(WIDTH):.1f}"


model = Stack()


@tf.function
def run(x):
    y = model(x)
    padding = Padding()
    print(y.shape, padding.sizes, padding.scale, len(padding), bool(padding))
    return y, as_count(tf.reduce_sum(y))


print(run(tf.ones([1, 2])))
print(model(tf.ones([1, 2])))
