"""Times `aglens-cli run`, search included, beside a script that only calls a function both ways.

Usage: run_bench.py AGLENS_CLI, under CPython 3.12 with TensorFlow 2.19.1.
"""

import json
import os
import pathlib
import statistics
import subprocess
import sys
import tempfile
import time

ROUNDS = 3
PROGRAMS = pathlib.Path(__file__).parent.parent / "core" / "run" / "golden"
# A fault of tracing, and the longest search: for a callee, and then through its stages.
CASES = [
    ("graphs", "widening", "tf.constant(3)", "graph"),
    ("passes", "caller", "True", "control_flow"),
]
# The search for a lost write, at the end of a function of that many lines.
LENGTHS = (200, 2000)
LOST_WRITE = "  y = 1\n  get = lambda: y\n  if flag:\n    y = 2\n  return get() + x\n"
BARE_SCRIPT = """
import tensorflow as tf
from {module} import {function} as f
f({argument})
try:
    tf.function(f)({argument})
except TypeError:
    pass
"""


def measure(command, folder):
    """The result, the time on the clock, and the CPU time of a process and all it waited for."""
    start, before = time.perf_counter(), os.times()
    result = subprocess.run(command, capture_output=True, cwd=folder)
    return result, time.perf_counter() - start, sum(os.times()[2:4]) - sum(before[2:4])


def compare(cli, folder, module, function, argument, stage):
    call = f"{function}({argument})"
    ours = [cli, "run", f"{module}.py", "--call", call, "--python", sys.executable, "--json"]
    script = BARE_SCRIPT.format(module=module, function=function, argument=argument)
    rounds = []
    # They take turns, so that other work on the machine slows both.
    for _ in range(ROUNDS):
        report, *our_times = measure(ours, folder)
        bare, *bare_times = measure([sys.executable, "-B", "-c", script], folder)
        if json.loads(report.stdout)["first_divergent_stage"] != stage or bare.returncode:
            sys.exit(f"{call} did not go as it should")
        rounds.append(our_times + bare_times)
    clock, cpu, bare_clock, bare_cpu = map(statistics.median, zip(*rounds, strict=True))
    print(
        f"{module:10} {call:26} aglens {clock:.2f} ({cpu:.2f})  "
        f"bare {bare_clock:.2f} ({bare_cpu:.2f})  "
        f"ratio {clock / bare_clock:.2f} ({cpu / bare_cpu:.2f})"
    )


def main(cli):
    print(f"Seconds on the clock (and on the CPU), median of {ROUNDS} rounds")
    for case in CASES:
        compare(cli, PROGRAMS, *case)
    with tempfile.TemporaryDirectory() as folder:
        for length in LENGTHS:
            text = "def f(flag):\n  x = 0\n" + "  x = x + 1\n" * length + LOST_WRITE
            pathlib.Path(folder, f"lines{length}.py").write_text(text)
            compare(cli, folder, f"lines{length}", "f", "True", "control_flow")


if __name__ == "__main__":
    main(os.path.abspath(sys.argv[1]))
