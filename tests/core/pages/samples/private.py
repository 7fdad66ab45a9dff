# The program of private.aglens. A page may hold nothing that has SECRET in it, nor 7654.
import os

import tensorflow as tf

TOKEN = "SECRET_GLOBAL"


def never_called():
    return "SECRET_FUNCTION"


def scale(x):
    if tf.reduce_sum(x) > 0:
        x = x * 2.0
    return x


@tf.function
def train(x, epoch):
    label = TOKEN.lower()
    print("<img src=x onerror=\"document.title='broken'\">", len(label))
    return scale(x) + epoch


def main():
    data = tf.constant([7654.5, 7654.25, 7654.125])  # SECRET_COMMENT
    for epoch in range(16):
        train(data, epoch // 2)
    print("SECRET_OUTPUT", os.environ.get("SECRET_VARIABLE"))
    message = f"<marquee>it failed</marquee> in {os.path.abspath(__file__)}\nSECRET_SECOND_LINE"
    raise ValueError(message)


main()
