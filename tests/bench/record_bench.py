"""Times programs under `aglens-cli record` beside the same programs alone.

Usage: record_bench.py AGLENS_CLI, under CPython 3.12 with TensorFlow 2.19.1.
"""

import os
import pathlib
import subprocess
import sys
import tempfile
import time

ROUNDS = 5
# Each prints the CPU time of its work, without the import of TensorFlow.
PROGRAM = """
import time
import tensorflow as tf

class Trainer:
    def __init__(self):
        self.kernel, self.rate = tf.Variable(tf.ones([8, 8])), 0.01

    def layer(self, x):
        y = x @ self.kernel
        if tf.reduce_sum(y) > 0:
            y = 0.5 * y
        return tf.tanh(y)

    @tf.function
    def step(self, x, depth, epoch):
        with tf.GradientTape() as tape:
            for _ in range(depth):
                x = self.layer(x)
            loss = tf.reduce_mean((x @ self.kernel) ** 2)
        self.kernel.assign_sub(self.rate * tape.gradient(loss, self.kernel))
        return loss

trainer, x, tiny = Trainer(), tf.ones([4, 8]), tf.function(lambda x, n: x * n)
tf.keras.layers
start = time.process_time()
{work}
print(time.process_time() - start)
"""
CASES = {
    "15 traces of a step": "for epoch in range(15): trainer.step(x, 3, epoch)",
    "One trace of 60 layers": "trainer.step(x, 60, 0)",
    "An unrolled loop": (
        "@tf.function\ndef unrolled(x):\n    for n in range(3000):\n"
        "        rate = n / 2\n        x = x + rate\n    return x\n"
        "unrolled.get_concrete_function(x)"
    ),
    "Tracing ResNet50": (
        "model = tf.keras.applications.ResNet50(weights=None, input_shape=(32, 32, 3))\n"
        "start = time.process_time()\n"
        "call = tf.function(lambda x: model(x, training=True))\n"
        "for n in range(3): call.get_concrete_function(tf.TensorSpec([n + 1, 32, 32, 3]))"
    ),
    "1,000 tiny traces": "for n in range(1000): tiny(x, n)",
    "10,000 calls of a step": "for _ in range(10_000): trainer.step(x, 0, 0)",
}


def work_time(command):
    return float(subprocess.run(command, capture_output=True, check=True).stdout)


def main(cli):
    print(f"CPU seconds of the work, least of {ROUNDS} rounds")
    with tempfile.TemporaryDirectory() as folder:
        script, recording = pathlib.Path(folder, "main.py"), pathlib.Path(folder, "main.aglens")
        for name, work in CASES.items():
            script.write_text(PROGRAM.format(work=work))
            ours = [cli, "record", "--python", sys.executable, "-o", recording, script]
            # They take turns, so that other work on the machine slows both.
            rounds = [(work_time(ours), work_time([sys.executable, script])) for _ in range(ROUNDS)]
            recorded, bare = map(min, zip(*rounds, strict=True))
            start = time.perf_counter()
            subprocess.run([cli, "report", recording], capture_output=True)
            print(
                f"{name:24} recorded {recorded:.2f}  bare {bare:.2f}  ratio {recorded / bare:.2f}  "
                f"file {recording.stat().st_size / 1000:.0f} kB  "
                f"report {time.perf_counter() - start:.2f} s",
                flush=True,
            )


if __name__ == "__main__":
    main(os.path.abspath(sys.argv[1]))
