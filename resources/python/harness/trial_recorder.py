"""Has the recorder watch the converted side of a comparison."""

from typing import Optional

from .channel import Message
from .errors import original_of
from .notebook import parse_cells
from .recorder.failures import NUMBER
from .recorder.session import Session
from .user_files import CALLS_FILE, UserFiles, remember_source


class TrialRecorder:
    def __init__(self, request: Message, files: UserFiles) -> None:
        self._session = Session(request["recording"], files, request)
        # The recorder reads the text that Python has, which must be the unsaved one by now.
        if "cells" in request:
            parse_cells(request["cells"], files)
        else:
            remember_source(files.main, request["source"])
        # core/run knows these two by their order.
        self._session.sources.add_file(files.main, request["path"], request.get("text"))
        self._session.sources.add_file(CALLS_FILE, CALLS_FILE)

    def add_failure(self, error: BaseException) -> Optional[int]:
        """Gives the number that an exception which ended a call has in the recording."""
        self._session.add_uncaught(error)
        return vars(original_of(error)).get(NUMBER)

    def finish(self) -> None:
        self._session.finish()
