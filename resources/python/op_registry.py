"""Writes the ops of the installed TensorFlow to standard output, as a binary OpList."""

import importlib
import sys


def registry() -> bytes:
    """Every registered op, by name: TensorFlow's own order changes from run to run."""
    messages = importlib.import_module("tensorflow.core.framework.op_def_pb2")
    c_api = importlib.import_module("tensorflow.python.client.pywrap_tf_session")
    ops = messages.OpList.FromString(c_api.TF_GetBuffer(c_api.TF_GetAllOpList()))
    ops.op.sort(key=lambda op: op.name)
    return bytes(ops.SerializeToString())


if __name__ == "__main__":
    try:
        sys.stdout.buffer.write(registry())
    except ImportError as error:
        sys.exit(f"{sys.executable} cannot import TensorFlow 2: {error}")
