
// Links between the panes: code that stands for one range of the user's file is highlighted in all.

function isWithin({origins}, inner, outer) {
  if (inner === NO_ORIGIN || outer === NO_ORIGIN) return false;
  return origins[outer][0] <= origins[inner][0] && origins[inner][1] <= origins[outer][1];
}

function originAt(event) {
  return Number(event.target.closest("[data-origin]")?.dataset.origin ?? NO_ORIGIN);
}

function highlightOrigin(data, pane, origin) {
  const [, , firstLine, lastLine] = data.origins[origin] ?? [];
  for (const run of pane.querySelectorAll("[data-origin]")) {
    const own = Number(run.dataset.origin);
    const within = isWithin(data, own, origin);
    const highlighted = within && (own === origin || firstLine === lastLine);
    run.classList.toggle("highlighted", highlighted);
    run.classList.toggle("within", within && !highlighted);
  }
  for (const line of pane.querySelectorAll("[data-line]")) {
    const number = Number(line.dataset.line);
    line.classList.toggle("within", firstLine <= number && number <= lastLine);
  }
}

function pointAtOrigin(origin) {
  for (const run of document.querySelectorAll(".pointed")) run.classList.remove("pointed");
  for (const run of document.querySelectorAll(`[data-origin="${origin}"]`)) {
    run.classList.add("pointed");
  }
}

/** The widest origin that starts on a line, or else the narrowest that holds it. */
function originOfLine({origins}, line) {
  const sizeOf = (index) => origins[index][1] - origins[index][0];
  const holding = [...origins.keys()]
    .filter((index) => origins[index][2] <= line && line <= origins[index][3])
    .sort((first, second) => sizeOf(first) - sizeOf(second));
  return holding.findLast((index) => origins[index][2] === line) ?? holding[0] ?? NO_ORIGIN;
}
