
// Lines of code, as every kind of page shows them.

/** By the numbers of core/trace/highlight.h. */
const INKS = ["", "keyword", "string", "number", "comment", "operator"];
const NO_ORIGIN = -1;

function codeRun(text, ink, origin = NO_ORIGIN) {
  // A long line wraps after a parenthesis, and not in the middle of a name.
  const parts = text.split(/(?<=\()(?!\))/);
  const run = element("span", INKS[ink], parts.map((part) => [part, part.endsWith("(") && element("wbr")]));
  if (origin !== NO_ORIGIN) run.dataset.origin = origin;
  return run;
}

function codeLine(className, number, indent, ...contents) {
  const made = element("div", `cell ${className}`,
    element("span", "indent", indent), element("span", "text", contents));
  made.dataset.number = number;
  return made;
}

/**
 * Each of `lines` is {number, label, indent, runs}, and a run is [text, ink, origin?]. The label
 * differs from the number in a notebook, whose lines are counted within their cell.
 */
function sourceLines(lines) {
  // A method starts at the margin.
  const margin = lines.find(({runs}) => runs.length > 0)?.indent ?? "";
  return lines.map(({number, label, indent, runs}) => {
    const rest = indent.startsWith(margin) ? indent.slice(margin.length) : indent;
    const made = codeLine("", label, rest, runs.map((run) => codeRun(...run)));
    made.dataset.line = number;
    return made;
  });
}
