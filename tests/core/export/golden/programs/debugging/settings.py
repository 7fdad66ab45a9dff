import os

import tensorflow as tf


def apply():
    if not os.environ.get("NEVER_SET_FOR_THIS_PROGRAM"):
        tf.config.run_functions_eagerly(True)
