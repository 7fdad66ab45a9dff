"""Times the export of a web page beside `convert`, and against its own size.

page_bench.py AGLENS_CLI
"""

import os
import pathlib
import subprocess
import sys
import tempfile

BLOCK = """\
    h{i} = tf.nn.relu(x * {i} + total)
    if training and h{i} > 0:
        h{i} = tf.nn.dropout(h{i}, 0.1)
    else:
        total += h{i}
    for v in xs:
        if v > h{i}:
            break
        total = total + v
    x = x + h{i}
"""


def program(lines):
    body = "".join(BLOCK.format(i=i) for i in range(lines // 10))
    head = "import tensorflow as tf\n@tf.function\ndef f(x, xs, training):\n    total = 0\n"
    return f"{head}{body}    return total\n"


def seconds(*arguments):
    """The least CPU time of seven runs of the whole process."""
    times = []
    for _ in range(7):
        child = subprocess.Popen([sys.argv[1], *arguments], stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        assert status == 0, arguments
        times.append(usage.ru_utime + usage.ru_stime)
    return min(times)


def main():
    previous = None
    with tempfile.TemporaryDirectory() as folder:
        source, page = pathlib.Path(folder, "f.py"), pathlib.Path(folder, "f.html")
        for lines in (60, 600, 6000):
            source.write_text(program(lines))
            time = seconds("export", source, "--format", "html", "-o", page)
            growth = f", {time / previous:.1f}x a tenth of it" if previous else ""
            print(
                f"{lines} lines: {time:.3f} s, {time / seconds('convert', source):.1f}x convert"
                f"{growth}, {page.stat().st_size / 1e6:.2f} MB"
            )
            previous = time


main()
