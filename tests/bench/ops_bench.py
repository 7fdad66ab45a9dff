"""Times `aglens-cli ops` on TensorFlow's whole registry, beside TensorFlow's own generator.

Usage: ops_bench.py AGLENS_CLI, under CPython 3.12 with TensorFlow 2.19.1.
"""

import pathlib
import statistics
import subprocess
import sys
import tempfile
import time

from tensorflow.core.framework import op_def_pb2
from tensorflow.python.client import pywrap_tf_session as c_api
from tensorflow.python.framework import _pywrap_python_op_gen as generator

ROUNDS = 21


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main(cli, folder):
    binary = bytes(c_api.TF_GetBuffer(c_api.TF_GetAllOpList()))
    path = folder / "registry.pb"
    path.write_bytes(binary)
    command = [cli, "ops", path]
    if subprocess.run(
        command, capture_output=True, check=True
    ).stdout != generator.GetPythonWrappers(binary):
        sys.exit("the wrappers differ from TensorFlow's")

    def ours():
        subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)

    # They take turns, so that other work on the machine slows both.
    rounds = [
        (seconds(ours), seconds(lambda: generator.GetPythonWrappers(binary))) for _ in range(ROUNDS)
    ]
    process = statistics.median(ours for ours, _ in rounds)
    baseline = statistics.median(theirs for _, theirs in rounds)
    print(f"{len(op_def_pb2.OpList.FromString(binary).op)} ops, median of {ROUNDS} rounds")
    print(f"aglens-cli ops, the whole process:  {process * 1000:4.0f} ms")
    print(f"TensorFlow's generator, once loaded: {baseline * 1000:3.0f} ms")
    print(f"{baseline / process:.1f} times as fast")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1], pathlib.Path(scratch))
