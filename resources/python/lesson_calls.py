"""Makes the calls of lessons under TensorFlow, and says what each gives.

Each line on descriptor 3 asks for the calls of one page, on one side, and gets one line in reply.
core/lessons/authoring.cpp is the other end.
"""

from __future__ import annotations

import ast
import contextlib
import functools
import inspect
import io
import json
import pathlib
import runpy
import socket
from typing import Any, Callable


def plain(tf: Any, value: Any) -> Any:
    if isinstance(value, (list, tuple)):
        return [plain(tf, item) for item in value]
    if isinstance(value, dict):
        return {key: plain(tf, item) for key, item in value.items()}
    if tf.is_tensor(value):
        value = value.numpy()
    if type(value).__module__ != "numpy":
        return value
    if value.ndim > 0:
        return [plain(tf, item) for item in value]
    # The shortest digits that stand for a float32, and not those of its double.
    return float(str(value)) if value.dtype.kind == "f" else value.item()


def wrap_callee(
    tf: Any, names: dict[str, Any], call: str, features: list[str], wrapped: dict[str, Any]
) -> dict[str, Any]:
    """The names for a call. As in Run, a plain function that it calls becomes a tf.function."""
    tree = ast.parse(call, mode="eval").body
    name = getattr(tree.func, "id", "") if isinstance(tree, ast.Call) else ""
    if not inspect.isfunction(names.get(name)):
        return names
    if name not in wrapped:
        options = tuple(tf.autograph.experimental.Feature[each] for each in features)
        wrapped[name] = tf.function(names[name], experimental_autograph_options=options or None)
    return {**names, name: wrapped[name]}


def gist(message: str) -> str:
    return (message.strip().splitlines() or [""])[-1].strip()[:200]


def outcome(evaluate: Callable[[], Any]) -> dict[str, str]:
    printed = io.StringIO()
    message = ""
    try:
        with contextlib.redirect_stdout(printed):
            ending = repr(evaluate())
    except (Exception, SystemExit) as error:
        ending, message = f"raises {type(error).__name__}", str(error)
    return {
        "ending": ending,
        "message": " ".join(message.split()),
        "summary": gist(message),
        "printed": ", ".join(map(repr, printed.getvalue().splitlines())),
    }


def answer(tf: Any, request: dict[str, Any], path: pathlib.Path) -> dict[str, Any]:
    # AutoGraph reads a function's source from its file.
    path.write_text(request["example"], encoding="utf-8")
    tf.config.run_functions_eagerly(request["eager"])
    try:
        names = runpy.run_path(str(path))
    except (Exception, SystemExit) as error:
        return {"error": f"loading the example raises {type(error).__name__}: {gist(str(error))}"}
    wrapped: dict[str, Any] = {}

    def evaluate(call: str) -> Any:
        scope = wrap_callee(tf, names, call, request["features"], wrapped)
        return plain(tf, eval(call, scope))

    calls = request["calls"]
    return {"outcomes": [outcome(functools.partial(evaluate, call)) for call in calls]}


def main() -> None:
    channel = socket.socket(fileno=3)

    def send(reply: dict[str, Any]) -> None:
        channel.sendall(json.dumps(reply).encode() + b"\n")

    try:
        import tensorflow as tf
    except Exception as error:
        send({"error": str(error)})
        return
    send({})
    for number, line in enumerate(channel.makefile(encoding="utf-8")):
        path = pathlib.Path(f"example_{number}.py").resolve()
        send(answer(tf, json.loads(line), path))


main()
