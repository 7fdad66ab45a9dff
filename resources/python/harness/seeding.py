"""Seeds NumPy. Without TensorFlow it is not imported yet, and most files never need it."""

import importlib.util
import random
import sys
from typing import Any

from .patching import wrap

MODULE = "numpy.random"


def seed_numpy_when_imported() -> None:
    if MODULE in sys.modules:
        _seed(sys.modules[MODULE])
    else:
        sys.meta_path.insert(0, _SeedingFinder())


def _seed(module: Any) -> None:
    module.seed(0)
    # This is where a generator that is given no seed takes one from.
    if hasattr(module, "bit_generator"):
        module.bit_generator.randbits = random.Random(0).getrandbits


def _run_and_seed(run: Any, module: Any) -> None:
    run(module)
    _seed(module)


class _SeedingFinder:
    def find_spec(self, name: str, *_: object) -> Any:
        if name != MODULE:
            return None
        sys.meta_path.remove(self)
        spec = importlib.util.find_spec(name)
        if spec:
            wrap(spec.loader, "exec_module", _run_and_seed)
        return spec
