
/** `actions` are elements that lead on from it. */
function findingCard(files, {severity, code, site, message, advice, evidence}, actions = []) {
  const card = element("article", `finding prose ${severity}-finding`,
    element("h3", "", element("span", "severity", severity), " ", element("code", "", code)),
    element("p", "", prose(message)),
    quotedLine(files, site),
    evidence.map((fact) => [element("p", "", prose(fact.text)), fact.site && quotedLine(files, fact.site)]),
    advice.length > 0 && element("p", "", element("strong", "", "Fix: "), prose(advice)),
    actions.length > 0 && element("p", "", actions));
  card.dataset.code = code;
  return card;
}
