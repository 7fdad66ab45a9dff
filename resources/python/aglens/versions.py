"""The versions of TensorFlow and Python that this process has."""

import contextlib
import importlib.metadata
import sys
from typing import Optional

DISTRIBUTIONS = (
    "tensorflow",
    "tensorflow-cpu",
    "tensorflow-gpu",
    "tensorflow-aarch64",
    "tensorflow-rocm",
    "intel-tensorflow",
    "tf-nightly",
    "tf-nightly-cpu",
)


def tensorflow_version() -> Optional[str]:
    """Importing TensorFlow takes seconds, and the user may have yet to configure it."""
    if version := getattr(sys.modules.get("tensorflow"), "__version__", None):
        return str(version)
    for name in DISTRIBUTIONS:
        with contextlib.suppress(importlib.metadata.PackageNotFoundError):
            return importlib.metadata.version(name)
    return None


def version_flags() -> list[str]:
    flags = [f"--python-version={sys.version_info.major}.{sys.version_info.minor}"]
    version = tensorflow_version()
    return [*flags, f"--tensorflow-version={version}"] if version else flags
