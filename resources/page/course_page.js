
// The page of a lesson, or of a course.

const {lessons} = pageData;
const progress = new CourseProgress(pageData.title);
/** The indices of the lesson and the page that were last open. */
let place = null;

const lessonView = new LessonView(new LessonDebugger(), () => {
  progress.add(lessons[place.lesson], place.page);
  showPager();
});

function showPart(name) {
  for (const id of ["lessons", "classroom", "reference"]) byId(id).hidden = id !== name;
  showTabs("tabs", [
    lessons.length > 1 && ["lessons", "Lessons"],
    ["classroom", lessons.length > 1 ? `Lesson ${(place?.lesson ?? 0) + 1}` : "Lesson"],
    ["reference", "Glossary and reference"],
  ], name, openPart);
  scrollTo(0, 0);
}

function openPart(name) {
  if (name === "classroom" && !place) return openPage(0, 0);
  showPart(name);
  if (name === "classroom") return notePlace();
  Address.write({view: name});
  if (name === "reference") return showReference();
  const itemOf = (lesson, index) => element("li", "", link(() => openPage(index, 0), lesson.title),
    progress.isFinished(lesson) && element("span", "finished", " ✓ finished"),
    element("div", "", prose(lesson.summary)));
  fill("lessons-text", element("ol", "syllabus", lessons.map(itemOf)),
    element("p", "", element("small", "", "Made with aglens. It needs nothing installed, and uses no network.")));
}

function showReference() {
  fill("reference-text", referenceOf(pageData, byId("reference-filter").value, (lesson) => openPage(lesson, 0)));
}

function notePlace() {
  Address.write({lesson: place.lesson + 1, page: place.page + 1});
}

/** The page before or after this one, be it in another lesson; or null. */
function neighbour(direction) {
  const page = place.page + direction;
  if (lessons[place.lesson].pages[page]) return [place.lesson, page];
  const other = lessons[place.lesson + direction];
  return other ? [place.lesson + direction, direction > 0 ? 0 : other.pages.length - 1] : null;
}

function showPager() {
  const lesson = lessons[place.lesson];
  const isDone = progress.isDone(lesson, place.page);
  const isLast = place.page === lesson.pages.length - 1;
  fill("page-marks", lesson.pages.map(({title}) => plainText(title)).map((title, page) => withAttributes(
    button(progress.isDone(lesson, page) ? "done" : "", () => openPage(place.lesson, page)),
    {"title": title, "aria-label": `Page ${page + 1}: ${title}`, "aria-current": page === place.page})));
  byId("previous-page").disabled = !neighbour(-1);
  byId("next-page").disabled = !neighbour(1);
  byId("next-page").classList.toggle("primary", isDone);
  fill("next-page", !neighbour(1) ? "The end" : !isDone ? "Skip ›" : isLast ? "Next lesson ›" : "Next ›");
}

function openPage(lesson, page) {
  place = {lesson, page};
  showPart("classroom");
  notePlace();
  fill("lesson-title", `${lessons[lesson].title} · page ${page + 1} of ${lessons[lesson].pages.length}`);
  showPager();
  lessonView.open(lessons[lesson], lessons[lesson].pages[page]);
  byId("lesson-scroll").scrollTop = 0;
}

function openAddress(fields) {
  const [lesson, page] = ["lesson", "page"].map((key) => (fields.get(key) ?? 1) - 1);
  if (fields.has("lesson") && lessons[lesson]?.pages[page]) return openPage(lesson, page);
  if (fields.get("view") === "reference") return openPart("reference");
  return openPart(lessons.length > 1 ? "lessons" : "classroom");
}

document.body.prepend(byId("top"));
byId("top").append(themeButton());
fill("title", pageData.title);
byId("previous-page").addEventListener("click", () => openPage(...neighbour(-1)));
byId("next-page").addEventListener("click", () => openPage(...neighbour(1)));
byId("reference-filter").addEventListener("input", showReference);
listenForKeys(byId("classroom"), ({key}) => {
  const id = {PageUp: "previous-page", PageDown: "next-page"}[key];
  return id && (() => byId(id).click());
});
listenForKeys(document.body, ({key}) => key === "F1" && (() => openPart("reference")));
byId("outputs").addEventListener("mouseover", ({target}) => {
  if (!target.matches(".operator")) return;
  // The module and the name after it are runs of their own.
  const name = target.textContent === "ag__" ? target.nextSibling : target;
  target.title = hintOnOperator(pageData, name?.textContent.replace(/^\./, "") ?? "");
});
Address.follow(openAddress);
openAddress(Address.read());
