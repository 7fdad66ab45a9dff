import tensorflow as tf


@tf.function
def collatz_steps(n, limit):
    steps = 0
    while n != 1:
        tf.autograph.experimental.set_loop_options(parallel_iterations=1)
        if steps >= limit:
            return -1
        n = n // 2 if n % 2 == 0 else 3 * n + 1
        steps += 1
    return steps
