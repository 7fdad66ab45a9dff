"""Holds the readable style to TensorFlow: a library's function that AutoGraph would convert must
keep its `converted_call`.

borrowed_functions.py CLI
"""

import math
import subprocess
import sys
import types
import warnings

import keras
import numpy
import tensorflow
from tensorflow.python.autograph.impl import conversion
from tensorflow.python.autograph.pyct import inspect_utils

LIBRARIES = [tensorflow, keras, numpy, math]
DEEPEST = 5


def members(module):
    try:
        names = dir(module)
    except ImportError:
        return []
    return [(name, getattr(module, name, None)) for name in names if not name.startswith("_")]


def is_left_alone(function):
    return (
        inspect_utils.isbuiltin(function)
        or conversion.is_unsupported(function)
        or conversion.is_allowlisted(function)
    )


def converted_paths():
    """By breadth, so that each module is found under its shortest name."""
    seen = set()
    queue = [(library.__name__, library) for library in LIBRARIES]
    for path, module in queue:
        for name, member in members(module):
            if callable(member):
                if not is_left_alone(member):
                    yield f"{path}.{name}"
            elif isinstance(member, types.ModuleType) and id(member) not in seen:
                seen.add(id(member))
                if path.count(".") < DEEPEST and name not in ("python", "src", "f2py"):
                    queue.append((f"{path}.{name}", member))


warnings.simplefilter("ignore")
paths = list(converted_paths())
source = "import tensorflow, keras, numpy, math\ndef f():\n    tensorflow.math.add()\n"
source += "".join(f"    {path}()\n" for path in paths)
command = [sys.argv[1], "export", "-", "--format", "module", "--style", "readable", "-o", "-"]
module = subprocess.run(command, input=source, capture_output=True, text=True, check=True).stdout
assert "tensorflow.math.add()" in module
for path in paths:
    if f" {path}()" in module:
        print(f"{path} is called directly")
print(f"compared {len(paths)}")
