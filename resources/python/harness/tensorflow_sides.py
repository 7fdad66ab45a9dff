"""Makes calls with the installed TensorFlow."""

import logging
import types
import warnings
from contextlib import ExitStack
from typing import Any

import tensorflow as tf
from tensorflow.python.autograph.core import ag_ctx, converter
from tensorflow.python.autograph.impl import api

from . import drift
from .eager_operators import eager_operators
from .functions import GeneratedFile
from .sides import Caller, Sides, patch

OPERATORS = api._TRANSPILER.get_extra_locals()["ag__"]
TF_FUNCTION = type(tf.function(lambda: None))


class TensorFlowSides(Sides):
    def enter(self, side: str, undo: ExitStack) -> Caller:
        # Without this, a `tf.function` in the file would still be traced on the Python side.
        tf.config.run_functions_eagerly(side != "converted")
        warnings.filterwarnings("ignore", "Even though the `tf.config.experimental_run_functions")
        # Its warnings are of functions that it cannot convert, which the result names anyway.
        tf.get_logger().setLevel(logging.ERROR)
        tf.random.set_seed(0)
        return super().enter(side, undo)

    def converted(self, undo: ExitStack) -> Caller:
        convert = api._convert_actual
        traced: list[tuple[Any, Any]] = []

        def convert_and_note(entity: Any, context: Any) -> Any:
            return self._convert_and_note(convert, entity, context)

        def call(callee: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
            # One `tf.function` for each callee, so that a second call can reuse the first's graph.
            function = next((known for key, known in traced if _same_callee(key, callee)), None)
            if function is None:
                function = self._tf_function(callee)
                traced.append((callee, function))
            return function(*args, **kwargs)

        patch(undo, api, {"_convert_actual": convert_and_note})
        patch(undo, OPERATORS, self.observer.watching(OPERATORS, tf.is_tensor))
        return call

    def staged(self, undo: ExitStack) -> Caller:
        convert = api._convert_actual
        options = converter.ConversionOptions(
            recursive=self.recursive, user_requested=True, optional_features=self._features()
        )

        def convert_in_part(entity: Any, context: Any) -> Any:
            function = getattr(entity, "__func__", entity)
            # What a library such as tf.data traces is converted on the Python side too.
            if not self.functions.owns(function) or not tf.executing_eagerly():
                return convert(entity, context)
            stand_in = self.functions.stand_in(function, OPERATORS)
            stand_in.ag_source_map = {}
            return stand_in

        def converted_call(f: Any, *args: Any, **kwargs: Any) -> Any:
            return api.converted_call(_undecorated(f), *args, **kwargs)

        patch(undo, api, {"_convert_actual": convert_in_part})
        patch(undo, OPERATORS, {"converted_call": converted_call, **eager_operators(OPERATORS)})
        return lambda callee, args, kwargs: converted_call(callee, args, kwargs, options=options)

    def _features(self) -> Any:
        return tuple(converter.Feature[name] for name in self.features) or None

    def _tf_function(self, callee: Any) -> Any:
        if not self.recursive:  # `tf.function` has no such option.
            enabled = ag_ctx.ControlStatusCtx(ag_ctx.Status.ENABLED)
            convert = api.convert(False, self._features(), conversion_ctx=enabled)
            return tf.function(convert(_undecorated(callee)), autograph=False)
        if isinstance(callee, TF_FUNCTION) and not self.features:
            return callee
        return tf.function(
            _undecorated(callee),
            input_signature=callee.input_signature if isinstance(callee, TF_FUNCTION) else None,
            experimental_autograph_options=self._features(),
        )

    def _convert_and_note(self, convert: Any, entity: Any, context: Any) -> Any:
        if not self.functions.owns(getattr(entity, "__func__", entity)):
            return convert(entity, context)
        function = self.functions.meet(entity.__code__)
        try:
            converted = convert(entity, context)
        except Exception as error:
            function.failure = drift.describe_failure(error)
            raise
        code = converted.__code__
        if code.co_filename not in self.functions.generated:
            lines = {key.lineno: to.loc.lineno for key, to in converted.ag_source_map.items()}
            generated = GeneratedFile(function, code.co_firstlineno - 1, lines)
            self.functions.generated[code.co_filename] = generated
            function.diff = drift.diff(function.code, code, tf.__version__)
        return converted


def _same_callee(left: Any, right: Any) -> bool:
    return left is right or (isinstance(left, types.MethodType) and left == right)


def _undecorated(callee: Any) -> Any:
    """What a `tf.function` traces; anything else as it is."""
    if not isinstance(callee, TF_FUNCTION):
        return callee
    method = getattr(callee.python_function, "__wrapped__", None)
    if isinstance(method, types.MethodType) and type(method.__self__).__name__ == "TfMethodTarget":
        weak_reference: Any = method.__self__
        return types.MethodType(method.__func__, weak_reference.target)
    return callee.python_function
