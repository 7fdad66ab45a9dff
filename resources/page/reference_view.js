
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
  const mentions = ({textContent}) => textContent.toLowerCase().includes(filter.trim().toLowerCase());
  const sections = reference.flatMap(({title, entries}) => {
    const shown = entries.map(entryOf).filter(mentions);
    return shown.length > 0 ? [element("h2", "", title), element("dl", "", shown)] : [];
  });
  return sections.length > 0 ? sections : element("p", "", "No entry mentions that.");
}
