"""Ways of writing code that the replay must follow. Each function agrees with its eager run."""

import contextlib

import numpy as np
import tensorflow as tf

TOKEN = "do not record this"
touched = []


class Touchy(list):
    def __repr__(self):
        touched.append("repr")
        return ""

    def __len__(self):
        touched.append("len")
        return 0

    def __iter__(self):
        touched.append("iter")
        return iter(())

    @property
    def size(self):
        touched.append("size")
        return 2


class TouchyText(str):
    def __getitem__(self, key):
        touched.append("item")


class TouchyArray(np.ndarray):
    @property
    def shape(self):
        touched.append("shape")


class Stack(tf.Module):
    def __init__(self):
        self.scales = [tf.Variable(2.0), tf.Variable(3.0)]
        self.unused = tf.Variable(5.0)

    @tf.function
    def __call__(self, x):
        spare = self.unused
        with tf.GradientTape() as tape:
            for scale in self.scales:
                x = x * scale
        assert len(tape.watched_variables()) == 2, spare
        return x


@tf.function
def touchy(x):
    held = Touchy([1, 2])
    others = TouchyText("a"), np.ones(2).view(TouchyArray)
    if TOKEN:
        x = x * held.size
    return x


@tf.function
def searching(x):
    for i in tf.range(30):
        if x[0] > 20:
            break
        x = x + tf.cast(i, tf.float32)
    while x[0] > 7:
        x -= 7
    for j in tf.range(3):
        last = x * 2
    if x[0] > 100:
        return x * 0
    return last


def pairs():
    yield 1
    yield 2


def square(x):
    return x * x


@tf.function
def mixed(x):
    squares = [square(x + n) for n in pairs()]
    twice = lambda y: square(y) * 2
    with contextlib.suppress(KeyError):
        {}["absent"]
    table = np.arange(600.0).reshape(20, 30)
    if table[0, 1]: x = twice(x)
    return tf.add_n(squares) + x


@tf.function
def over_dataset(x):
    for item in tf.data.Dataset.range(3):
        x += tf.cast(item, tf.float32)
    return x


@tf.function(autograph=False)
def plain(x):
    for outer in range(2):
        for inner in range(2):
            x = x + outer * inner
    return x


@tf.function
def hot(x):
    count = 0
    for number in range(20000):
        count += 1
    return x + count


@tf.function
def long(x):
    for number in range(700):
        step = number % 3
        x = x + step
    return x


def times(x, factor):
    return x * factor


@tf.function
def either_arm(x):
    y = times(x, 2) if x[0] > 5 else times(x, 3)
    return y


@tf.function
def nested(x):
    def each(item):
        doubled = item * 2
        return doubled

    return tf.map_fn(each, x * [1, 2])


@tf.function
def tmp(x):
    for item in tf.data.Dataset.range(2):
        x = inner(x)
    return x


@tf.function
def inner(x):
    return x + 1


def identity(number):
    return number


@tf.function
def sometimes_hot(x, count):
    for number in range(count):
        total = identity(number)
    return x + total


LARGE = np.ones((100, 100), "float32")


@tf.function
def with_arrays(x):
    mask = np.zeros(3)
    for i in tf.range(3):
        x = x + tf.reduce_mean(LARGE)
    for i in range(260):
        if i == 230:
            mask[0] = 7
        x = x + 1
    return x + mask[0]


def add_all(node, x):
    for child in node:
        x = add_all(child, x + 1)
    return x


@tf.function
def tree(x):
    return add_all([[[]]] * 240, x)


with_arrays(tf.ones([]))
tree(tf.ones([]))
sometimes_hot(tf.ones([]), 3000)
sometimes_hot(tf.ones([]), 2)
made = []


@tf.function
def late_variable(x):
    if not made:
        made.append(tf.Variable(x * 2))
    return made[0] + x


late_variable(tf.ones([]))
for function in (Stack(), touchy, searching, mixed, over_dataset, plain, hot, long, either_arm, nested, tmp):
    function(tf.ones([2]))
print(touched)
