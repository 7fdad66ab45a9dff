"""Ways in which TensorFlow could convert exported code again, or pass over code that needs it."""

import tensorflow as tf
from guards import not_negative


class Sign:
    def __call__(self, x):
        if x > 0:
            sign = 1
        else:
            sign = -1
        return sign


class Doubled(Sign):
    __call__ = eval("lambda self, x: 2 * x")


@not_negative
def halved(x):
    return x // 2


def parity(x):
    if x % 2 == 0:
        word = "even"
    else:
        word = "odd"
    return word


def counted(self, x):
    return float(x) if self else x


sign = Sign()
counter = type("Counter", (), {"__call__": counted})()


@tf.function
def run(x):
    return sign(x), Doubled()(x), halved(x), counter(x)


print(run(tf.constant(-6)), repr(counted(1, tf.constant(2))))
print(tf.function(tf.autograph.to_graph(parity), autograph=False)(tf.constant(3)))
