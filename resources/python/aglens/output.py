"""Lays out what `show` displays, as HTML and as plain text."""

import html
import linecache
import os
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, Optional

from .source import Source

Finding = dict[str, Any]

# These mark a border, and show on a notebook's light and dark themes alike.
COLOURS = {"error": "#d93025", "warning": "#e08a00", "note": "#808080"}
PARAGRAPH = '<div style="margin: 2px 0; overflow-wrap: anywhere">{}</div>'


class Output(NamedTuple):
    title: str
    page: str
    height: int
    # A recording's page has its findings, so this stands in only where HTML cannot be shown.
    summary: str = ""
    notes: Sequence[str] = ()
    findings: Sequence[Finding] = ()
    source: Optional[Source] = None

    def as_html(self) -> str:
        parts = [PARAGRAPH.format(_prose(line)) for line in self._opening()]
        for finding in self.findings:
            heading, code, *rest = self._lines_of(finding)
            parts += [
                f'<div class="aglens-finding" style="margin: 6px 0; padding-left: 8px; '
                f'border-left: 4px solid {COLOURS[finding["severity"]]}">',
                PARAGRAPH.format(_prose(heading)),
                f'<pre style="margin: 4px 0">{html.escape(_visible(code))}</pre>',
                *(PARAGRAPH.format(_prose(line)) for line in rest),
                "</div>",
            ]
        # Without allow-same-origin, the page cannot reach the notebook or its server.
        if self.page:  # There is none if AutoGraph cannot even read the function.
            parts.append(
                '<iframe sandbox="allow-scripts" title="aglens" '
                f'style="width: 100%; height: {int(self.height)}px; box-sizing: border-box; '
                f'border: 1px solid #8886" srcdoc="{html.escape(self.page)}"></iframe>'
            )
        # MathJax would take the text between two dollar signs for a formula.
        return f'<div class="aglens tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'

    def as_text(self) -> str:
        lines = self._opening()
        for finding in self.findings:
            heading, *rest = self._lines_of(finding)
            lines += [heading, *("    " + line for line in rest)]
        return self.summary.rstrip("\n") or "\n".join(map(_visible, lines))

    def _opening(self) -> list[str]:
        if self.summary:
            return []
        count = len(self.findings)
        found = f"{count or 'no'} finding{'' if count == 1 else 's'}"
        return [f"aglens has {found} for {self.title}.", *self.notes]

    def _lines_of(self, finding: Finding) -> Iterator[str]:
        yield f"{_place(finding)}: {finding['severity']}: {finding['message']} [{finding['code']}]"
        yield self._code_at(finding).strip()
        for evidence in finding["evidence"]:
            yield f"Note: {_place(evidence)}: {evidence['message']}"
        if finding["fix"]:
            yield f"Fix: {finding['fix']}"

    def _code_at(self, finding: Finding) -> str:
        if self.source and self.source.cells:
            return self.source.cells[finding["cell"]].split("\n")[finding["line"] - 1]
        return linecache.getline(finding["file"], finding["line"])


def _place(place: Finding) -> str:
    if place.get("cell"):
        return f"cell {place['cell']}, line {place['line']}"
    return f"{os.path.basename(place['file'])}:{place['line']}"


def _visible(text: str) -> str:
    """Escapes control characters, and the marks that reorder text."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def _prose(text: str) -> str:
    return re.sub("`([^`]+)`", r"<code>\1</code>", html.escape(_visible(text)))
