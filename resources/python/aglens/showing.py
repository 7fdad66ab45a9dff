"""`aglens.show` puts the page of a conversion or of a recording into a notebook's output."""

import json
import os
import tempfile
from collections.abc import Iterable
from typing import Any, Optional

from . import cells, child
from .cli import Error
from .output import Output
from .source import Subject, layers_of, locate
from .versions import tensorflow_version, version_flags

HEIGHT = 620
AS_PAGE = ["--format=html", "--output=-"]


def show(
    subject: object,
    *,
    stage: Optional[str] = None,
    step: Optional[int] = None,
    features: Iterable[str] = (),
    height: int = HEIGHT,
) -> None:
    """Shows a function's findings, and a page that steps through its conversion. It is not called.

    `subject` is a function, a `tf.function`, a method, a Keras layer or another callable object;
    or a recording, or its path. The page opens at `stage` or `step`, and is `height` pixels high.
    `features` are AutoGraph's, such as "LISTS". Outside Jupyter, only the findings are printed.

    Raises `aglens.Error` if there is no source to show.
    """
    features = [features] if isinstance(features, str) else list(features)
    if isinstance(subject, (str, os.PathLike)):
        if stage is not None or step is not None or features:
            raise Error("a recording is shown whole, so leave out `stage`, `step` and `features`")
        return _show_recording(os.path.abspath(subject), height)
    layers = layers_of(subject)
    notes = []
    for layer in layers:
        # `tf.function(f, …)` need not be a decorator, where aglens-cli would read these.
        if hasattr(type(layer), "python_function"):
            features += _names_of(getattr(layer, "_experimental_autograph_options", None))
            if not getattr(layer, "_autograph", True):
                notes.append("This `tf.function` has `autograph=False`, so it is not converted.")
    show_function(locate(layers[-1]), stage, step, features, height, notes)


def show_function(
    subject: Subject,
    stage: Optional[str],
    step: Optional[int],
    features: list[str],
    height: int,
    notes: list[str],
) -> None:
    path, given = subject.source.path, subject.source.as_input()
    options = [*version_flags(), *(f"--feature={name}" for name in features)]
    position = {"stage": stage, "step": step}
    flags = [f"--{name}={value}" for name, value in position.items() if value is not None]
    page = _export(subject, [*options, *flags])
    checked = child.run(["check", path, "--all", "--json", *options], given)
    found = [json.loads(line) for line in checked.text.split("\n") if line]
    findings = [each for each in found if _concerns(each, subject)]
    # The export tells of a refusal too.
    if not any(each["code"] == "refused" for each in findings):
        notes = [*notes, *page.remarks.splitlines()]
    if tensorflow_version() is None:
        notes = [*notes, "TensorFlow is not installed, so this follows aglens's default version."]
    _display(
        Output(
            title=f"`{subject.function.name}`" if subject.lines else "this cell",
            page=page.text,
            height=height,
            notes=notes,
            findings=findings,
            source=subject.source,
        )
    )


def _export(subject: Subject, flags: list[str]) -> child.Output:
    arguments = ["export", f"--function={subject.selector()}", *AS_PAGE, *flags]
    if not subject.cell:
        return child.run([*arguments, subject.source.path])
    # The page shows the name of its file.
    with tempfile.TemporaryDirectory() as folder:
        with open(os.path.join(folder, "notebook.ipynb"), "wb") as file:
            file.write(subject.source.as_input())
        return child.run([*arguments, "notebook.ipynb"], folder=folder)


def _concerns(finding: dict[str, Any], subject: Subject) -> bool:
    """Its evidence may lie in the function, as when the function calls the faulty code."""
    return any(
        place.get("cell") == subject.cell
        and (subject.cell or os.path.abspath(place["file"]) == subject.source.path)
        and (subject.lines is None or place["line"] in subject.lines)
        for place in (finding, *finding["evidence"])
    )


def _names_of(features: Any) -> list[str]:
    listed = features if isinstance(features, (tuple, list, set, frozenset)) else [features]
    return [feature.name for feature in listed if feature is not None]


def _show_recording(path: str, height: int) -> None:
    # `export` would also take a file of Python or a folder of lessons.
    summary = child.run(["report", path]).text
    page = child.run(["export", path, *AS_PAGE]).text
    _display(Output(title=os.path.basename(path), page=page, height=height, summary=summary))


def _display(output: Output) -> None:
    running = cells.shell()
    if hasattr(running, "kernel"):
        running.display_pub.publish({"text/html": output.as_html(), "text/plain": output.as_text()})
    else:
        print(
            output.as_text() + "\nThe page needs Jupyter; `aglens-cli export` saves it as a file."
        )
