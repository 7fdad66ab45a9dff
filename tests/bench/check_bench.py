"""Times `check --all` beside `convert` on all of the installed Keras and TensorFlow.

Usage: check_bench.py AGLENS_CLI. Both run on one thread. Peak memory is shown for a growing number
of files, which are the same ones under other names, so that the largest stays the same.
"""

import importlib.util
import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROUNDS = 3


def measure(command, folder):
    """The CPU seconds and the peak MiB of one run."""
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(command, cwd=folder, stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(process.pid, 0)
    if not os.WIFEXITED(status):
        sys.exit(f"{command[1]} crashed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main():
    cli = os.path.abspath(sys.argv[1])
    packages = [
        Path(importlib.util.find_spec(name).origin).parent for name in ("keras", "tensorflow")
    ]
    site = packages[0].parent
    files = sorted(
        str(file.relative_to(site)) for folder in packages for file in folder.rglob("*.py")
    )
    commands = {"convert": ["convert"], "check --all": ["check", "--all"]}
    runs = {name: [] for name in commands}
    for _ in range(ROUNDS):
        for name, words in commands.items():
            runs[name].append(measure([cli, *words, "--jobs", "1", *files], site))
    best = {name: min(results) for name, results in runs.items()}
    print(f"{len(files)} files")
    for name, (seconds, peak) in best.items():
        print(f"{name:12} {seconds:6.2f} s {peak:5.0f} MiB  {seconds / best['convert'][0]:.2f}x")

    with tempfile.TemporaryDirectory() as folder:
        for copies in (1, 4):
            names = [f"copy{number}" for number in range(copies)]
            for name in names:
                if not Path(folder, name).exists():
                    Path(folder, name).symlink_to(packages[0])
            _, peak = measure([cli, "check", "--all", "--jobs", "1", *names], folder)
            print(f"check --all on Keras x{copies}: {peak:.0f} MiB")


if __name__ == "__main__":
    main()
