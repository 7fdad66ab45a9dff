
/** Each tab is [name, label]. `onChosen` hears of the name of one that is clicked. */
function showTabs(id, tabs, current, onChosen) {
  const hadFocus = byId(id).contains(document.activeElement);
  fill(id, tabs.filter(Boolean).map(([name, label]) => withAttributes(
    button("tab", () => onChosen(name), label),
    {"role": "tab", "aria-selected": name === current, "data-tab": name})));
  if (hadFocus) byId(id).querySelector("[aria-selected=true]")?.focus({preventScroll: true});
}
