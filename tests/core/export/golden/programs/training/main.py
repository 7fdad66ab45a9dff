"""Eager code drives a graph. Converted, its loop over the dataset would be traced."""

import tensorflow as tf

weight = tf.Variable(0.5)


def clipped(gradient):
    if tf.abs(gradient) > 2.0:
        return 2.0 * tf.sign(gradient)
    return gradient


@tf.function
def step(x):
    with tf.GradientTape() as tape:
        loss = tf.reduce_sum((weight * x - 2.0 * x) ** 2)
    weight.assign_sub(0.1 * clipped(tape.gradient(loss, weight)))
    return loss


def batches():
    numbers = tf.data.Dataset.range(6).map(lambda n: tf.cast(n if n < 4 else 1 - n, tf.float32))
    return numbers.batch(2)


def train():
    for batch in batches():
        print("loss", round(float(step(batch).numpy()), 3))


def spare(x):
    return x if x else None


def main():
    @tf.function
    def magnitude(x):
        return x if x > 0 else -x

    train()
    print(repr(int(magnitude(tf.constant(-3)))))


if __name__ == "__main__":
    main()
