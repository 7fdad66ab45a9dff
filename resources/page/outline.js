
/**
 * A list of rows that open and close, with the keys of a tree. `source` has:
 *   childrenOf(item)  The items to show below one, as it stands now.
 *   isOpen(item)      True or false, or null if it does not open.
 *   contentsOf(item), isCurrent(item), toggle(item), choose(item)
 */
function showOutline(id, roots, source) {
  const pane = byId(id);
  const focused = [...pane.children].indexOf(document.activeElement);
  const rows = [];
  const add = (item, depth) => {
    const isOpen = source.isOpen(item);
    const toggle = () => source.toggle(item);
    const arrow = element("span", "arrow", isOpen === null ? "" : isOpen ? "▾" : "▸");
    const row = element("div", "branch", arrow, element("span", "", source.contentsOf(item)));
    row.style.setProperty("--depth", depth);
    withAttributes(row, {"role": "treeitem", "aria-level": depth + 1, "tabindex": -1,
      "aria-selected": source.isCurrent(item)});
    if (isOpen !== null) row.setAttribute("aria-expanded", isOpen);
    row.addEventListener("click", ({target}) =>
      (target === arrow && isOpen !== null ? toggle() : source.choose(item)));
    row.addEventListener("keydown", (event) => {
      const action = {
        ArrowDown: () => row.nextElementSibling?.focus(),
        ArrowUp: () => row.previousElementSibling?.focus(),
        Enter: () => source.choose(item),
        " ": () => isOpen !== null && toggle(),
      }[event.key];
      if (action) event.preventDefault();
      action?.();
    });
    rows.push(row);
    for (const child of source.childrenOf(item)) add(child, depth + 1);
  };
  for (const root of roots) add(root, 0);
  fill(id, rows);
  const current = rows.find((row) => row.getAttribute("aria-selected") === "true");
  (current ?? rows[0])?.setAttribute("tabindex", 0);
  rows[focused]?.focus({preventScroll: true});
  return current;
}
