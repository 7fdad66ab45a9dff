"""One JSON object a line, on a socket that the user's output never reaches."""

import json
import socket
import threading
from typing import Any

Message = dict[str, Any]


class Channel:
    def __init__(self, connection: socket.socket) -> None:
        self._connection = connection
        self._lines = connection.makefile("rb")
        self._sending = threading.Lock()
        self._asking = threading.Lock()

    def send(self, message: Message) -> None:
        # Python's strings may hold lone surrogates, which UTF-8 cannot.
        line = json.dumps(message, ensure_ascii=False) + "\n"
        with self._sending:
            self._connection.sendall(line.encode("utf-8", "replace"))

    def receive(self) -> Message:
        line = self._lines.readline()
        if not line:
            raise EOFError("aglens has gone")
        return json.loads(line)

    def ask(self, question: Message) -> Message:
        with self._asking:
            self.send(question)
            return self.receive()

    def close(self) -> None:
        self._lines.close()
        self._connection.close()
