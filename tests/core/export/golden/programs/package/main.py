import tensorflow as tf

from signals import limits
from signals.steps import walk


@tf.function
def settle(x):
    return walk.halved(limits.at_most(x, limits.read_limit()))


print(settle(tf.constant(40)).numpy(), settle(tf.constant(5)).numpy())
