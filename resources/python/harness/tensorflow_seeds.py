"""Seeds TensorFlow without running an op, after which the file could not configure its devices."""

import itertools
from typing import Any

import tensorflow as tf
from tensorflow.python.eager import context
from tensorflow.python.framework import random_seed

from .patching import wrap


class Seeds:
    """Another `offset` gives each random op other numbers, whatever seeds the file sets."""

    def __init__(self, offset: int) -> None:
        self.used_in_graph = False
        self._offset = offset
        tf.random.set_seed(0)
        wrap(random_seed, "get_seed", self._seeds_of_op)
        generators = itertools.count()
        tf.random.Generator.from_non_deterministic_state = classmethod(
            lambda cls, alg=None: cls.from_seed(next(generators), alg)
        )

    def _seeds_of_op(self, plain: Any, op_seed: Any) -> Any:
        if tf.inside_function():
            self.used_in_graph = True
            # The seed that it would get eagerly, so that ops that run once draw the same numbers.
            if op_seed is None and context.global_seed() is not None:
                op_seed = context.internal_operation_seed()
        first, second = plain(op_seed)
        return first, second if second is None or not self._offset else second + self._offset
