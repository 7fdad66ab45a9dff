"""Exports each of golden/programs in every way, and compares what it prints with the original.

whole_programs.py CLI

It writes into the working folder, and prints each difference and a count. TensorFlow is imported
once, and each run is a fork.
"""

import itertools
import os
import runpy
import subprocess
import sys
import traceback
from pathlib import Path

import keras  # noqa: F401
import tensorflow  # noqa: F401

PROGRAMS = Path(__file__).resolve().parent / "golden" / "programs"
WAYS = list(itertools.product(["exact", "readable"], [[], ["--as-tensorflow"]]))


def output_of(folder):
    sys.stdout.flush()
    reader, writer = os.pipe()
    child = os.fork()
    if child == 0:
        os.dup2(writer, 1)
        sys.path.insert(0, str(folder))
        try:
            runpy.run_path(str(folder / "main.py"), run_name="__main__")
        except BaseException:
            traceback.print_exc(file=sys.stdout)
        sys.stdout.flush()
        os._exit(0)
    os.close(writer)
    with open(reader) as pipe:
        output = pipe.read()
    os.waitpid(child, 0)
    return output


def judge(program):
    expected = output_of(program)
    assert expected and "Traceback" not in expected, expected
    for style, selection in WAYS:
        target = Path("".join([program.name, style, *selection])).resolve()
        command = [sys.argv[1], "export", program, "--format", "module", "-o", target]
        subprocess.run([*command, "--style", style, *selection], check=True, capture_output=True)
        assert "ag__.autograph_artifact" in (target / "main.py").read_text()
        actual = output_of(target)
        if actual != expected:
            print(f"{target.name} prints\n{actual}and not\n{expected}")
        yield 1


print(f"compared {sum(sum(judge(program)) for program in sorted(PROGRAMS.iterdir()))}")
