
// The lines of a recording's files that the page holds: see core/pages/held_code.h.
// A site is [file, line, name], or null.

function heldLine(files, site) {
  return site && files[site[0]]?.lines.find(({number}) => number === site[1]);
}

/** The name of a site, above its line. */
function quotedLine(files, site) {
  const line = heldLine(files, site);
  return element("div", "quote", element("small", "", site?.[2]),
    line && element("div", "code", sourceLines([line])));
}

/** All that is held of a file, with a mark wherever lines are left out or a cell begins. */
function heldFile({lines}) {
  const stretches = [];
  lines.forEach((line, index) => {
    const previous = lines[index - 1];
    if (previous?.number !== line.number - 1 || previous.cell !== line.cell) stretches.push([]);
    stretches.at(-1).push(line);
  });
  return stretches.map((stretch, index) => {
    const {cell} = stretch[0];
    const mark = cell ? `cell ${cell}` : index > 0 && "⋯";
    return [mark && element("div", "omission", mark), sourceLines(stretch)];
  });
}

/** Shows the file of a site in a pane, with the site's line highlighted. */
function showSite(id, files, site) {
  const file = files[site?.[0]] ?? files.find(Boolean);
  fill(id, file && heldFile(file));
  fill(`${id}-name`, file?.name);
  byId(id).dataset.file = files.indexOf(file);
  const line = site && byId(id).querySelector(`[data-line="${site[1]}"]`);
  line?.classList.add("highlighted");
  return line;
}

/** `onClick` hears of the file and the line that are clicked in a pane of `showSite`. */
function onLineClicked(id, onClick) {
  byId(id).addEventListener("click", ({target}) => {
    const line = target.closest("[data-line]")?.dataset.line;
    if (line && getSelection().isCollapsed) onClick(Number(byId(id).dataset.file), Number(line));
  });
}
