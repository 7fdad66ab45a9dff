import tensorflow as tf

from helpers import Warmup, scale, shift

LIMIT = 3
warmup = Warmup()


@tf.function
def total_of(rows):
    total = 0.0
    rate = warmup.rate()
    for i in tf.range(len(rows)):
        if i == 1:
            continue
        row = (rows[i] +
               1)
        total += scale(tf.reduce_sum(row), rate)
    for power in range(13):
        total = total + power
    if LIMIT > 2:
        total = shift(total)
    ratios = {"all": rows / rows, "count": 3}
    return total, ratios


@tf.function
def broken(x):
    doubled = x * 2
    if doubled > 0:
        doubled = scale(doubled, "text")
    return doubled


for _ in range(2):
    total_of(tf.constant([[0.0, 1.0], [2.0, 3.0], [4.0, 5.0]]))
try:
    broken(tf.constant(1.0))
except TypeError:
    pass
