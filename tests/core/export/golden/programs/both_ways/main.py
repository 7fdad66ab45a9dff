"""Functions that run both in a graph and eagerly, and one whose caller no file shows."""

import tensorflow as tf

calls = 0


def as_number(x):
    """A docstring."""
    # A comment that opens the body.
    if x > 0:
        global calls
        calls += 1
    return float(x)


def one_line(x): "Doc."; y = int(x); return y


def only_ops(x):
    return tf.square(x)


def by_name(dataset):
    for element in dataset:
        print(element.numpy())


def checked(n):
    assert n > 0, "Only the caller's feature lets this take a tensor."
    return n


length = lambda xs: len(xs) if xs is not None else float(tf.constant(0))


@tf.function
def in_graph(x):
    return as_number(x), one_line(x), only_ops(x), length(None)


@tf.function(experimental_autograph_options=tf.autograph.experimental.Feature.ASSERT_STATEMENTS)
def with_asserts(n):
    return checked(n)


three = tf.constant(3)
print(in_graph(three), with_asserts(three))
print(repr(as_number(three)), repr(one_line(three)), only_ops(three), repr(length(None)), calls)
globals()["by_" + "name".strip()](tf.data.Dataset.range(2))
