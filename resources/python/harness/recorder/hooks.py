"""Hooks the recorder into TensorFlow, once the program has imported it."""

import importlib
import sys
from typing import Any, Callable, Optional

import numpy as np
import tensorflow as tf
from tensorflow.python.autograph.impl import api
from tensorflow.python.autograph.operators import variables
from tensorflow.python.eager import def_function
from tensorflow.python.framework import composite_tensor, ops
from tensorflow.python.trackable import data_structures

from ..patching import decorate, wrap
from . import values
from .conversions import Conversions
from .failures import Failures
from .log import Log
from .run_counts import RunCounts
from .sources import Sources
from .statements import Statements
from .steps import Detail
from .trace import rounded
from .tracing import Tracing

POLYMORPHIC = "eager.polymorphic_function."
COMPILER = POLYMORPHIC + "tracing_compiler:TracingCompiler."


class Hooks:
    def __init__(self, log: Log, sources: Sources, failures: Failures, detail: Detail) -> None:
        values.add_kinds(
            [
                (ops.EagerTensor, "tensor"),
                (tf.Variable, "variable"),
                (tf.Tensor, "symbolic"),
                (tf.TensorSpec, "spec"),
                (tf.TensorShape, "shape"),
                (tf.TensorArray, "tensor array"),
                (composite_tensor.CompositeTensor, "composite"),
                (data_structures._DictWrapper, "dict"),
                ((variables.Undefined, variables.UndefinedReturnValue), "unset"),
                (np.ndarray, "array"),
                (np.bool_, "bool"),
                (np.number, "number"),
            ]
        )
        self._log = log
        self.tracing = Tracing(log, sources, failures, detail)
        self._runs = RunCounts(log, self.tracing)
        self._statements = Statements(log, sources, self.tracing)
        self._begin = log.guarded(self.tracing.begin)
        self._end = log.guarded(self.tracing.end)
        self._hook_all(Conversions(log, sources, self.tracing))

    def is_tracing(self) -> bool:
        return self.tracing.current() is not None

    def finish(self) -> None:
        self._runs.report()
        for statement in self._statements.outside_traces.values():
            self._log.add("statement", trace=None, **rounded(vars(statement)))
        if def_function.functions_run_eagerly():
            self._log.limit("eager")

    def _hook_all(self, conversions: Conversions) -> None:
        tracing, runs, hook = self.tracing, self._runs, self._hook
        # Converted code has a copy of the operators, which is made once.
        copy = api._TRANSPILER.get_extra_locals()["ag__"]
        hook("conversions", {"autograph.impl.api:_convert_actual": conversions.convert})
        hook(
            "traces",
            {
                POLYMORPHIC + "tracing_compilation:_create_concrete_function": self._trace,
                COMPILER + "_create_concrete_function": self._trace_by_method,
                "eager.function:Function._create_graph_function": self._trace_by_method,
            },
        )
        hook("traces", {"framework.func_graph:FuncGraph.__init__": self._after(tracing.add_graph)})
        hook("calls", {"eager.function:ConcreteFunction._call_flat": runs.counting}, decorate)
        for name in ("if_stmt", "while_stmt", "for_stmt"):
            hook("statements", {"autograph.operators:" + name: getattr(self._statements, name)})
            wrap(copy, name, getattr(self._statements, name))
        made_variable = self._before(lambda _: tracing.add_variable())
        homes = (POLYMORPHIC + "polymorphic_function", "eager.def_function")
        hook("traces", {"eager.def_function:Function.__init__": self._after(tracing.add_function)})
        hook(
            "variables",
            {home + ":UnliftedInitializerVariable.__init__": made_variable for home in homes},
        )
        hook(
            "datasets",
            {"data.ops.structured_function:StructuredFunctionWrapper.__init__": self._map},
        )
        hook(
            "datasets",
            {"data.ops.iterator_ops:OwnedIterator._create_iterator": self._before(runs.iterate, 1)},
        )
        if not hasattr(sys, "monitoring"):
            hook("", {"framework.op_def_library:_apply_op_helper": tracing.events.unheard})

    def _hook(
        self,
        subject: str,
        choices: dict[str, Callable[..., Any]],
        install: Callable[[Any, str, Callable[..., Any]], None] = wrap,
    ) -> None:
        """Takes the first choice that this version has."""
        for path, wrapper in choices.items():
            module, _, dotted = path.partition(":")
            *owners, name = dotted.split(".")
            try:
                owner = importlib.import_module("tensorflow.python." + module)
                for step in owners:
                    owner = getattr(owner, step)
                return install(owner, name, wrapper)
            except (ImportError, AttributeError):
                continue
        if subject:
            self._log.limit("hook", subject)

    def _before(self, note: Callable[[Any], None], index: int = 0) -> Callable[..., Any]:
        attempt = self._log.guarded(note)

        def wrapper(plain: Any, /, *args: Any, **kwargs: Any) -> Any:
            attempt(*args[index : index + 1])
            return plain(*args, **kwargs)

        return wrapper

    def _after(self, note: Callable[[Any], None]) -> Callable[..., Any]:
        attempt = self._log.guarded(note)

        def wrapper(plain: Any, made: Any, /, *args: Any, **kwargs: Any) -> None:
            plain(made, *args, **kwargs)
            attempt(made)

        return wrapper

    def _map(self, plain: Any, made: Any, /, *args: Any, **kwargs: Any) -> None:
        given = {**dict(zip(("func", "transformation_name"), args)), **kwargs}
        self.tracing.thread.mapped = (given.get("func"), str(given.get("transformation_name")))
        try:
            plain(made, *args, **kwargs)
        finally:
            self.tracing.thread.mapped = None

    def _trace(self, plain: Any, /, *args: Any, **kwargs: Any) -> Any:
        if len(args) != 4 or not hasattr(args[3], "python_function"):
            self._log.limit("hook", "traces")
            return plain(*args, **kwargs)
        graph, options = args[2:]
        trace = self._begin(options.python_function, options.name, graph)
        return self._traced(trace, plain, args, kwargs)

    def _trace_by_method(self, plain: Any, /, *args: Any, **kwargs: Any) -> Any:
        graph = next((each for each in args if isinstance(each, tf.Graph)), None)
        traced, name = (getattr(args[0], key, None) for key in ("_python_function", "_name"))
        return self._traced(self._begin(traced, name, graph), plain, args, kwargs)

    def _traced(self, trace: Any, plain: Any, args: Any, kwargs: Any) -> Any:
        failure: Optional[BaseException] = None
        try:
            return plain(*args, **kwargs)
        except BaseException as error:
            failure = error
            raise
        finally:
            if trace:
                self._end(trace, failure)
            del failure
