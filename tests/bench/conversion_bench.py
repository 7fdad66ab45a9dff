"""Times conversion beside TensorFlow's AutoGraph, and against its own size.

    conversion_bench.py AGLENS_CLI

It runs in TensorFlow's interpreter, and prints ratios of CPU time and of peak memory.
"""

import ast
import contextlib
import importlib
import inspect
import logging
import pathlib
import statistics
import subprocess
import sys
import tempfile
import time

from tensorflow.python.autograph.core import converter
from tensorflow.python.autograph.impl import api
from tensorflow.python.autograph.pyct import parser, transpiler

MODULES = ["keras.src.layers.rnn.rnn", "keras.src.optimizers.base_optimizer", "difflib", "shutil"]

# With five, the median moves by about one on a shared machine.
ROUNDS = 15

CONVERT = ("convert", "--jobs", "1")
TRACE = ("trace", "--function", "f")

SHAPES = {
    "statements": lambda n: (
        "def f(x):\n" + "".join(f"  v{i} = g(x, v{i // 2})\n" for i in range(n))
    ),
    "branches": lambda n: (
        "def f(x):\n"
        + "".join(f"  if x > {i}:\n    v{i} = x\n" for i in range(n))
        + f"  return [{', '.join(f'v{i}' for i in range(n))}]\n"
    ),
    "loops": lambda n: (
        "def f(x):\n" + "".join(f"  for v{i} in x:\n    if v{i}: break\n" for i in range(n))
    ),
    "inner loops": lambda n: (
        "def f(x):\n  while x:\n"
        + "".join(f"    for v{i} in x:\n      if v{i}: break\n" for i in range(n))
    ),
    "closures": lambda n: (
        "def f(x):\n"
        + "".join(f"  def g{i}(y): return x + y\n  for a in x: x = g{i}(a)\n" for i in range(n))
    ),
    "functions": lambda n: "".join(
        f"def f{i}(x):\n  if x: x = g(x)\n  return x\n" for i in range(n)
    ),
    "comments": lambda n: "def f(x):\n" + "  # A comment.\n" * (20 * n) + "  return x\n",
}

# A child starts with the peak memory of its parent, so a small process starts aglens-cli.
MEASURE = """
import os, subprocess, sys
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
usage = os.wait4(child.pid, 0)[2]
print((usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024))
"""


def aglens_cost(*words):
    """The CPU seconds and megabytes of one run."""
    command = [sys.executable, "-S", "-c", MEASURE, sys.argv[1], *words]
    return ast.literal_eval(subprocess.check_output(command, text=True))


def growth(command, small, large):
    """Ten short runs meet as much other work as one long run; the best of them would not."""
    rounds = []
    for _ in range(ROUNDS):
        smalls = zip(*(aglens_cost(*command, small) for _ in range(10)), strict=True)
        costs = zip(aglens_cost(*command, large), smalls, strict=True)
        rounds.append([cost / statistics.mean(others) for cost, others in costs])
    return map(statistics.median, zip(*rounds, strict=True))


def functions_of(module):
    owners = [module, *(c for c in vars(module).values() if inspect.isclass(c))]
    found = {f for owner in owners for f in vars(owner).values() if inspect.isfunction(f)}
    return [f for f in found if f.__code__.co_filename == module.__file__]


def tensorflow_seconds(functions):
    """Reading, converting and printing, without the import or the loading of the result."""
    context = converter.ProgramContext(converter.ConversionOptions(True, True, True, None))
    start = time.process_time()
    for function in functions:
        with contextlib.suppress(Exception):
            parser.unparse(
                transpiler.GenericTranspiler.transform_function(api.PyToTF(), function, context)[0]
            )
    return time.process_time() - start


def main():
    logging.disable(logging.CRITICAL)
    modules = [importlib.import_module(name) for name in MODULES]
    functions = [function for module in modules for function in functions_of(module)]
    theirs = tensorflow_seconds(functions)
    ours, _ = min(aglens_cost(*CONVERT, *(each.__file__ for each in modules)) for _ in range(5))
    print(f"{len(functions)} functions: {theirs:.2f} s against {ours:.3f} s, {theirs / ours:.0f}x")

    with tempfile.TemporaryDirectory() as folder:
        small, large = pathlib.Path(folder, "small.py"), pathlib.Path(folder, "large.py")
        cases = [(CONVERT, name) for name in SHAPES]
        for command, name in cases + [
            (TRACE, name) for name in ("statements", "branches", "loops", "inner loops", "closures")
        ]:
            small.write_text(SHAPES[name](500))
            large.write_text(SHAPES[name](5000))
            seconds, megabytes = growth(command, small, large)
            print(
                f"{command[0]}, ten times the {name}: time {seconds:.1f}x, memory {megabytes:.1f}x"
            )


main()
