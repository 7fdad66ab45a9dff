"""Times exported modules and source maps against their own size.

    module_bench.py AGLENS_CLI

It prints ratios of CPU time.
"""

import os
import pathlib
import subprocess
import sys
import tempfile

SHAPES = {
    "items on a line": lambda n: f"def f(x):\n  return [{'x, ' * (10 * n)}]\n",
    "calls on a line": lambda n: f"def f(x):\n  return [{'g(x), ' * (2 * n)}]\n",
    "branches": lambda n: (
        "def f(x):\n" + "".join(f"  if x > {i}:\n    v{i} = x\n" for i in range(n // 4))
    ),
    "functions": lambda n: "".join(
        f"def f{i}(x):\n  if x: x = f{i // 2}(x)\n  return x\n" for i in range(n // 4)
    ),
}
EXPORTS = {
    "source map": ["--format", "source-map"],
    "module and map": ["--format", "module", "--source-map"],
    "readable module and map": ["--format", "module", "--source-map", "--style", "readable"],
}


def seconds(path, flags):
    """The least of three runs."""
    command = [sys.argv[1], "export", path, "--force", "-o", path.with_name("out"), *flags]

    def run():
        child = subprocess.Popen(command, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        assert status == 0, command
        return usage.ru_utime + usage.ru_stime

    return min(run() for _ in range(3))


def main():
    with tempfile.TemporaryDirectory() as folder:
        small, large = pathlib.Path(folder, "small.py"), pathlib.Path(folder, "large.py")
        for name, shape in SHAPES.items():
            small.write_text(shape(1000))
            large.write_text(shape(10000))
            for export, flags in EXPORTS.items():
                before, after = seconds(small, flags), seconds(large, flags)
                print(f"ten times the {name}, {export}: {after / before:.1f}x ({after:.2f} s)")


main()
