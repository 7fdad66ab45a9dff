
/** What the reference says of a name such as "if_stmt", as plain text; or "". */
function hintOnOperator({reference}, code) {
  const entry = reference.flatMap(({entries}) => entries)
    .find(({name, isCode}) => isCode && name === code);
  if (!entry) return "";
  const details = entry.details.map(([title, runs]) => `${title}: ${plainText(runs)}`);
  return [plainText(entry.meaning), ...details].join("\n");
}

/** The glossary and the reference, as far as they mention `filter`. */
function referenceOf({reference, lessons}, filter, openLesson) {
  const entryOf = ({name, isCode, meaning, details}) => {
    const lesson = lessons.findIndex(({teaches}) => teaches.includes(name));
    return element("div", "entry",
      element("dt", "", element(isCode ? "code" : "span", "", name)),
      element("dd", "", prose(meaning),
        details.map(([title, text]) => element("div", "", element("small", "", `${title}: `), prose(text))),
        lesson >= 0 && element("div", "", link(() => openLesson(lesson), `Lesson: ${lessons[lesson].title}`))));
  };
  const words = filter.trim().toLowerCase().replace(/^ag__\./, "");
  const mentions = ({textContent}) => textContent.toLowerCase().includes(words);
  const sections = reference.flatMap(({title, entries}) => {
    const shown = entries.map(entryOf).filter(mentions);
    return shown.length > 0 ? [element("h2", "", title), element("dl", "", shown)] : [];
  });
  return sections.length > 0 ? sections : element("p", "", "No entry mentions that.");
}
