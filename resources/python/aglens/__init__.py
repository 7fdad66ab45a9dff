"""Shows how TensorFlow's AutoGraph rewrites Python, and records how a program is traced.

with aglens.record("train.aglens"):    records a part of a running program
aglens.show(function)                  shows its conversion and its findings in Jupyter
%load_ext aglens                       adds the %%aglens cell magic
"""

import importlib

from .cli import Error

__all__ = ["Error", "Recording", "load_ipython_extension", "record", "show"]

# Under `python -m aglens`, a user's html.py or json.py would be run in place of the library's. So
# these are imported on first use, and even `typing` is not imported here.
_MODULE_OF = {
    "Recording": "recording",
    "load_ipython_extension": "magic",
    "record": "recording",
    "show": "showing",
}
TYPE_CHECKING = False
if TYPE_CHECKING:
    from .magic import load_ipython_extension
    from .recording import Recording, record
    from .showing import show
else:

    def __getattr__(name: str) -> object:
        if name not in _MODULE_OF:
            raise AttributeError(f"module 'aglens' has no attribute {name!r}")
        return getattr(importlib.import_module("." + _MODULE_OF[name], __name__), name)

    def __dir__() -> list[str]:
        return __all__
