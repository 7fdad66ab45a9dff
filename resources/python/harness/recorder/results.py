"""Notes what each call of a `tf.function` gives, so that two runs of a program can be compared."""

import collections
import threading
import zlib
from typing import Any, Optional

import numpy as np
import tensorflow as tf
from tensorflow.python.eager import def_function
from tensorflow.python.util import nest

from ..patching import wrap
from ..tensorflow_seeds import Seeds
from .log import Event, Log
from .sources import Site, Sources
from .tracing import Tracing
from .values import SCALAR_KINDS, kind_of

# Of each function from each call site.
MAX_CALLS = 1000
MAX_LEAVES = 32
SAMPLES = 6


class Results:
    def __init__(self, log: Log, sources: Sources, tracing: Tracing, eagerly: bool) -> None:
        self._log = log
        self._sources = sources
        self._thread = tracing.thread
        tracing.needs_last_run = True
        self._seeds = Seeds(0)
        self._drew_in_graph = False
        self._inside = threading.local()
        self._counts: collections.Counter[tuple[int, Optional[Site]]] = collections.Counter()
        self._note = log.guarded(self._add)
        if eagerly:
            tf.config.run_functions_eagerly(True)
        wrap(def_function.Function, "__call__", self._call)

    def _call(self, plain: Any, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        if vars(self._inside).get("call") or not tf.executing_eagerly():
            return plain(function, *args, **kwargs)
        self._inside.call = True
        # The random ops of tf.data, such as the shuffle of `fit`, are in a graph in both runs.
        self._seeds.used_in_graph = False
        try:
            result = plain(function, *args, **kwargs)
        finally:
            self._inside.call = False
            self._drew_in_graph |= self._seeds.used_in_graph
        self._note(function, result)
        return result

    def _add(self, function: Any, result: Any) -> None:
        number = self._sources.function_behind(function.python_function, function._name)
        site = self._sources.current_site()
        self._counts[number, site] += 1
        if self._counts[number, site] > MAX_CALLS:
            return self._log.limit("results")
        # Keras 3 returns the logs of each step in one of these.
        if isinstance(result, tf.experimental.Optional):
            result = result.get_value() if result.has_value() else None
        leaves = nest.flatten_with_tuple_paths(result, expand_composites=True)
        if len(leaves) > MAX_LEAVES:
            self._log.limit("results")
        parts = [
            {"path": "".join(f"[{key!r}]" for key in path), **_digest(leaf)}
            for path, leaf in leaves[:MAX_LEAVES]
        ]
        self._log.add(
            "result",
            function=number,
            site=site,
            parts=parts,
            random=self._drew_in_graph,
            trace=self._thread.last_run,
            request=self._thread.request,
        )


def _digest(leaf: Any) -> Event:
    """Numbers are text, since JSON has no NaN."""
    kind = kind_of(leaf)
    if kind == "none":
        return {"shape": [], "exact": "None"}
    if kind not in (*SCALAR_KINDS, "tensor", "variable", "array") or getattr(
        leaf, "dtype", None
    ) in (tf.variant, tf.resource):
        return {}
    # A tensor cannot give NumPy a scalar bfloat16 as an array.
    leaf = leaf.numpy() if kind in ("tensor", "variable") else leaf
    array = np.asarray(leaf.encode() if isinstance(leaf, str) else leaf)
    flat = array.reshape(-1)
    if array.dtype.kind in "OSU":
        text = b"\0".join(item if isinstance(item, bytes) else str(item).encode() for item in flat)
        return {
            "shape": array.shape,
            "exact": repr(text) if len(text) < 60 else f"text with checksum {zlib.crc32(text)}",
        }
    numbers = np.abs(flat) if array.dtype.kind == "c" else flat.astype(np.float64)
    with np.errstate(all="ignore"):
        # The weights tell an array from the same numbers in another order.
        weights = 1 + np.arange(numbers.size) % 7
        sums = (numbers.sum(), (numbers * weights).sum() / 7, np.abs(numbers).sum())
    return {
        "shape": array.shape,
        "first": list(map(repr, numbers[:SAMPLES].tolist())),
        "sums": [repr(float(each)) for each in sums],
        "coarse": array.dtype.itemsize == 2,
    }
