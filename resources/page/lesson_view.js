
/**
 * One page of a lesson. core/pages/lesson_data.cpp writes a lesson's `pages`, each with a version
 * as written and, if it has an edit, one after that. A version has its `conversion`, a target to
 * `show`, and `blocks`. A target is a place in one of the views of lesson_debugger.js.
 */
class LessonView {
  #lesson = null;
  #page = null;
  #isEdited = false;
  /** The ticks of the answer to the page's question, once it is given. */
  #answer = null;

  /** `onUncovered` hears when nothing on the page waits any longer. */
  constructor(viewer, onUncovered) {
    this.viewer = viewer;
    this.onUncovered = onUncovered;
  }

  open(lesson, page) {
    this.#lesson = lesson;
    this.#page = page;
    this.#isEdited = false;
    this.#answer = null;
    this.#enterVersion();
  }

  get #version() {
    return this.#page.versions[Number(this.#isEdited)];
  }

  #enterVersion() {
    this.#draw();
    this.viewer.open(this.#lesson, this.#version, this.#isEdited);
  }

  #draw() {
    const shown = [];
    const waits = ({kind}) => (kind === "question" && !this.#answer) || (kind === "edit" && !this.#isEdited);
    for (const block of this.#version.blocks) {
      shown.push(this.#elementOf(block));
      if (waits(block)) break;
    }
    fill("lesson-text", element("h2", "", prose(this.#page.title)), shown);
    if (!this.#version.blocks.some(waits)) this.onUncovered();
  }

  #elementOf(block) {
    const makers = {
      prose: () => this.#proseOf(block),
      snippet: () => element("pre", "card", block.code),
      call: () => this.#callOf(block),
      edit: () => this.#editOf(block),
      question: () => this.#questionOf(block),
    };
    return makers[block.kind]();
  }

  #proseOf({markup, targets}) {
    const made = element("div");
    // The one place where data is markup. The lesson's reader wrote its tags, and escaped the rest.
    made.innerHTML = this.#lesson.markup[markup];
    for (const anchor of made.querySelectorAll("a")) {
      if (anchor.dataset.target === undefined) {
        withAttributes(anchor, {target: "_blank", rel: "noopener noreferrer"});
        continue;
      }
      anchor.addEventListener("click", (event) => {
        event.preventDefault();
        this.viewer.follow(targets[anchor.dataset.target], anchor);
      });
    }
    return made;
  }

  #callOf({code, eager, graph}) {
    const outcome = (name, text) => [element("small", "", name), element("pre", "", text.trimEnd())];
    return element("div", "card call", element("pre", "", code),
      element("div", "outcomes", outcome("Eager", eager), outcome("tf.function", graph)));
  }

  #editOf({label, before, after}) {
    const linesOf = (text) => (text === "" ? [] : text.replace(/\n$/, "").split("\n"));
    const indents = linesOf(before + after).filter((line) => line.trim()).map((line) => line.search(/\S/));
    const rows = (text, side, sign) => linesOf(text).map((line) =>
      codeLine(`${side} changed`, sign, "", line.slice(Math.min(...indents))));
    const toggle = () => {
      this.#isEdited = !this.#isEdited;
      this.#enterVersion();
      byId("lesson-text").querySelector(".edit button").focus({preventScroll: true});
    };
    return element("div", "card edit", element("div", "code", rows(before, "before", "−"), rows(after, "after", "+")),
      button(this.#isEdited ? "plain" : "plain primary", toggle, this.#isEdited ? "Take it back" : `Try it: ${label}`));
  }

  #questionOf(question) {
    const answer = (ticked) => {
      this.#answer = ticked;
      this.#draw();
      if (ticked && question.proof) this.viewer.show(question.proof);
      byId("lesson-text").querySelector(".grade, .question input").focus({preventScroll: true});
    };
    if (!this.#answer) return openQuestion(question, answer);
    const proof = question.proof && link(() => this.viewer.follow(question.proof, proof), "Show me");
    return answeredQuestion(question, this.#answer, [proof, link(() => answer(null), "Try again")]);
  }
}
