"""The recorder of one process, from its start to its end."""

import importlib
import os
import random
import sys
from typing import Any, Optional

from ..channel import Message
from ..patching import patch, when_imported, wrap
from ..seeding import seed_numpy_when_imported
from ..user_files import UserFiles
from .eager_calls import EagerCalls
from .failures import Failures
from .log import Log
from .sources import Sources

# Each leaves the frames of its own code out of tracebacks, and will then leave ours out too.
TRACEBACK_FILTERS = (
    "tensorflow.python.util.traceback_utils",
    "keras.utils.traceback_utils",
    "keras.src.utils.traceback_utils",
    "tf_keras.src.utils.traceback_utils",
)


class Session:
    def __init__(self, path: str, files: UserFiles, plan: Message, side: str = "") -> None:
        """In a comparison, `side` is "converted" or "eager".

        `plan` has the `detail`, and in a comparison the calls whose eager steps are `wanted`.
        """
        self.log = Log(path)
        self.sources = Sources(self.log, files)
        self._failures = Failures(self.log, self.sources)
        self._plan = plan
        self._side = side
        self._hooks: Any = None
        self._eager_calls: Optional[EagerCalls] = None
        os.register_at_fork(after_in_child=self.log.close_in_child)
        when_imported(
            "multiprocessing.process",
            lambda module: wrap(module.BaseProcess, "start", self._start_process),
        )
        if side:
            random.seed(0)
            seed_numpy_when_imported()
        for name in TRACEBACK_FILTERS:
            when_imported(name, self.log.guarded(_hide_our_frames))
        when_imported("tensorflow", self.log.guarded(self._hook))

    def watch_eager_calls(self) -> None:
        """Once it is known which files are the user's."""
        if hasattr(sys, "monitoring"):
            self._eager_calls = self.log.guarded(EagerCalls)(
                self.log, self.sources, self._is_tracing
            )

    def add_uncaught(self, error: BaseException) -> None:
        def add() -> None:
            self.log.add("uncaught", exception=self._failures.add(error, None, []))

        self.log.guarded(add)()

    def finish(self) -> None:
        if self._hooks:
            self.log.guarded(self._hooks.finish)()
        keras: Optional[str] = getattr(sys.modules.get("keras"), "__version__", None)
        saw_eager_calls = self._eager_calls and self.log.guarded(self._eager_calls.finish)()
        self.log.add("end", keras=str(keras or ""), saw_eager_calls=bool(saw_eager_calls))

    def detach(self) -> None:
        """For a program that goes on. `patching.restore` undoes the rest."""
        self.log.is_open = False
        if self._hooks:
            self._hooks.tracing.detach()

    def _is_tracing(self) -> bool:
        return bool(self._hooks and self._hooks.is_tracing())

    def _start_process(self, plain: Any, process: Any) -> Any:
        self.log.limit("processes")
        return plain(process)

    def _hook(self, tensorflow: Any) -> None:
        self.log.add("tensorflow", version=tensorflow.__version__)
        try:
            hooks = importlib.import_module(".hooks", __package__)
        except ImportError:
            return self.log.limit("hook", "anything")
        detail = hooks.Detail(**self._plan["detail"])
        self._hooks = hooks.Hooks(self.log, self.sources, self._failures, detail)
        tracing = self._hooks.tracing
        if self._side:
            results = importlib.import_module(".results", __package__)
            results.Results(self.log, self.sources, tracing, eagerly=self._side == "eager")
        if "wanted" in self._plan:
            requests = importlib.import_module(".requests", __package__)
            requests.Requests(self.log, self.sources, tracing, self._plan["wanted"], not self._side)


def _hide_our_frames(module: Any) -> None:
    if hasattr(module, "_EXCLUDED_PATHS"):
        patch(module, {"_EXCLUDED_PATHS": (*module._EXCLUDED_PATHS, "<aglens>")})
