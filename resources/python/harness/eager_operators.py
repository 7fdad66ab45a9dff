"""TensorFlow's operators, made to treat an eager tensor as Python treats it.

Given any tensor, they enforce the rules of graphs, such as that a variable keeps its dtype through
a loop. Breaking those is no fault of a pass, so a stage on trial must not be held to them.
"""

import types
from typing import Any

import tensorflow as tf


def eager_operators(operators: Any) -> dict[str, Any]:
    plain = types.SimpleNamespace(**vars(operators))

    def if_stmt(cond: Any, *rest: Any) -> None:
        plain.if_stmt(_truth(cond), *rest)

    def if_exp(cond: Any, *rest: Any) -> Any:
        return plain.if_exp(_truth(cond), *rest)

    def not_(operand: Any) -> Any:
        return plain.not_(_truth(operand))

    def and_(left: Any, right: Any) -> Any:
        value = left()
        return (value and right()) if _is_eager(value) else plain.and_(lambda: value, right)

    def or_(left: Any, right: Any) -> Any:
        value = left()
        return (value or right()) if _is_eager(value) else plain.or_(lambda: value, right)

    def while_stmt(test: Any, *rest: Any) -> None:
        def eager_test() -> Any:
            with tf.init_scope():  # The operator asks its first test inside a scratch graph.
                return _truth(test())

        plain.while_stmt(eager_test if tf.executing_eagerly() else test, *rest)

    def for_stmt(items: Any, *rest: Any) -> None:
        is_data = isinstance(items, (tf.data.Dataset, tf.data.Iterator))
        if _is_eager(items) or (is_data and tf.executing_eagerly()):
            items = (item for item in items)
        plain.for_stmt(items, *rest)

    replacements = (if_stmt, if_exp, not_, and_, or_, while_stmt, for_stmt)
    return {operator.__name__: operator for operator in replacements}


def _is_eager(value: Any) -> bool:
    return tf.is_tensor(value) and tf.executing_eagerly()


def _truth(value: Any) -> Any:
    return bool(value) if _is_eager(value) else value
