"""The files do not show whether the `tf.function` is traced."""

import tensorflow as tf
import settings


@tf.function
def as_number(x):
    return float(x)


settings.apply()
print(repr(as_number(tf.constant(1.0))))
