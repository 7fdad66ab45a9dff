"""`aglens.record` and `aglens.show` on TensorFlow. It runs in an empty folder, also on 3.9."""

import functools
import sys
import threading
import types
import unittest

import aglens
from helpers import cli, report, shown

# The recorder must also hook a TensorFlow that is imported while it watches.
with aglens.record("import.aglens", quiet=True):
    import tensorflow as tf

    @tf.function
    def first(x):
        return x + 1 if x > 0 else x

    first(tf.constant(1))

ONE = tf.constant(1.0)


def decay(x, epoch):
    if x > 0:
        x = x * 0.5**epoch
    return x


def as_number(x):
    return x.numpy()


def refused(x):
    for _ in range(2):
        pass
    else:
        return x


class Counter:
    @tf.function
    def constant(self, n):
        return tf.constant(n)


class Noisy(tf.keras.layers.Layer):
    def call(self, x):
        return x.numpy()

    @tf.function
    def twice(self, x):
        return 2 * x


def traces_in(path):
    return {each["function"]: (each["traces"], each["calls"]) for each in report(path)["functions"]}


def codes_in(path):
    return [finding["code"] for finding in report(path)["findings"]]


def hooks():
    """The recorder's functions that are in a module or a class, and what else it sets."""
    from tensorflow.python.autograph.impl import api, conversion
    from tensorflow.python.util import traceback_utils

    modules = [*sys.modules.values(), api._TRANSPILER.get_extra_locals()["ag__"]]
    spaces = [vars(module) for module in modules if type(module) is types.ModuleType]
    spaces += [
        vars(each) for space in spaces for each in space.values() if issubclass(type(each), type)
    ]
    functions = [
        each for space in spaces for each in space.values() if type(each) is types.FunctionType
    ]
    return {
        "functions": {
            f.__name__ for f in functions if f.__code__.co_filename.startswith("<aglens>")
        },
        "modules": [name for name in sys.modules if name.startswith("aglens_")],
        "importers": list(sys.meta_path),
        "path": list(sys.path),
        "hidden frames": traceback_utils._EXCLUDED_PATHS,
        "refusals": conversion._ALLOWLIST_CACHE,
        "tracers": (sys.gettrace(), threading._trace_hook),
        "tools": hasattr(sys, "monitoring") and list(map(sys.monitoring.get_tool, range(6))),
    }


class Record(unittest.TestCase):
    def test_hooks_tensorflow_when_it_is_imported(self):
        self.assertEqual(traces_in("import.aglens"), {"first": (1, 1)})
        self.assertEqual(report("import.aglens")["tensorflow"], tf.__version__)

    def test_records_alike_each_time_and_restores_all(self):
        before = hooks()
        self.assertEqual(before["functions"], set())
        for _ in range(2):
            with aglens.record("a.aglens", quiet=True) as recording:
                self.assertLess({"if_stmt", "_call_flat"}, hooks()["functions"])
                function = tf.function(decay)
                results = [float(function(ONE, epoch)) for epoch in range(6)]
            self.assertEqual(hooks(), before)
            self.assertEqual(results, [0.5**epoch for epoch in range(6)])
            self.assertEqual(traces_in(recording), {"decay": (6, 6)})
            self.assertEqual(codes_in(recording), ["retracing"])
            self.assertIn("of the block's", recording.summary)
            facts = report(recording)
            self.assertEqual([each["graph"] for each in facts["statements"]], [6])
            self.assertEqual([each["function"] for each in facts["conversions"]], ["decay"])
            self.assertEqual(len(facts["notes"]), 1, facts["notes"])
            self.assertIn("x = x * 0.5**epoch", cli("replay", recording, "--function", "decay"))

    def test_names_the_graphs_from_before_the_block(self):
        unrecorded, recorded = tf.function(decay), tf.function(lambda x: x)
        unrecorded(ONE, 1)
        with aglens.record("a.aglens", quiet=True):
            recorded(ONE)
        with aglens.record("b.aglens", quiet=True) as recording:
            unrecorded(ONE, 1)
            unrecorded(ONE, 2)
            recorded(ONE)
        self.assertEqual(traces_in(recording), {"decay": (1, 1)})
        for name in ("decay", "<lambda>"):
            self.assertIn(f"`{name}` ran a graph that was traced before", recording.summary)

    def test_sees_a_refusal_that_autograph_remembers(self):
        tf.function(lambda: refused(ONE))()
        with aglens.record("a.aglens", quiet=True) as recording:
            tf.function(lambda: refused(ONE))()
        conversions = report(recording)["conversions"]
        self.assertIn(("refused", "refused"), [(c["function"], c["status"]) for c in conversions])

    def test_saves_when_the_body_raises(self):
        before = hooks()
        with self.assertRaises(AttributeError) as caught, aglens.record("a.aglens", quiet=True):
            tf.function(as_number)(ONE)
        self.assertEqual(hooks(), before)
        self.assertEqual(report("a.aglens")["exception"]["type"], "AttributeError")
        self.assertEqual(codes_in("a.aglens"), ["symbolic-value"])
        with self.assertRaises(AttributeError) as again, aglens.record("b.aglens", quiet=True):
            raise caught.exception
        self.assertIs(again.exception, caught.exception)
        self.assertEqual(report("b.aglens")["exception"]["type"], "AttributeError")


class Show(unittest.TestCase):
    def test_finds_the_function_behind_an_object(self):
        layer = Noisy()
        for subject in (layer, layer.call, Noisy, Noisy.call):
            self.assertRegex(shown(subject), r"1 finding for `Noisy.call`.\n.*\[symbolic-value\]")
        for subject in (layer.twice, Noisy.twice):
            self.assertIn("no findings for `Noisy.twice`", shown(subject))
        self.assertIn("for `first`", shown(first))

    def test_finds_a_method_that_was_traced_often(self):
        counter = Counter()
        for n in range(25):
            counter.constant(n)
        self.assertIn("for `Counter.constant`", shown(counter.constant))

    def test_finds_a_function_below_any_number_of_wrappers(self):
        wrapped = decay
        for _ in range(1500):
            wrapped = functools.wraps(wrapped)(lambda: None)
        self.assertIn("for `decay`", shown(wrapped))

    def test_takes_the_options_of_a_tf_function(self):
        lists = tf.function(
            decay, experimental_autograph_options=tf.autograph.experimental.Feature.LISTS
        )
        self.assertIn("for `decay`", shown(lists, stage="lists"))
        with self.assertRaisesRegex(aglens.Error, "lists"):
            aglens.show(decay, stage="lists")
        self.assertIn("so it is not converted", shown(tf.function(decay, autograph=False)))

    def test_has_no_source_for_a_graph(self):
        with self.assertRaisesRegex(aglens.Error, "has no Python source"):
            aglens.show(first.get_concrete_function(tf.constant(1)))


unittest.main()
