
/** The pages that the reader has done. The browser keeps them, where it allows that. */
class CourseProgress {
  #done = new Set();

  constructor(title) {
    this.key = `aglens course 1: ${title}`;
    try {
      this.#done = new Set(JSON.parse(localStorage.getItem(this.key)));
    } catch {
      // A sandboxed frame has no storage.
    }
  }

  static #nameOf = (lesson, page) => JSON.stringify([lesson.title, page, plainText(lesson.pages[page].title)]);

  isDone(lesson, page) {
    return this.#done.has(CourseProgress.#nameOf(lesson, page));
  }

  /** Skipping is not finishing. */
  isFinished(lesson) {
    return lesson.pages.every((_, page) => this.isDone(lesson, page));
  }

  add(lesson, page) {
    this.#done.add(CourseProgress.#nameOf(lesson, page));
    try {
      localStorage.setItem(this.key, JSON.stringify([...this.#done]));
    } catch {
      // It then lasts until the page is closed.
    }
  }
}
