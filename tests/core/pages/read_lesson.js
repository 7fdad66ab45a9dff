// read_lesson.js PAGE: the page of samples/markup.lesson, whose every text looks like markup.
const assert = require("node:assert/strict");
const {LAPTOP, PHONE, withBrowser} = require("./browser.js");

const marked = (name) => `<marquee>${name}</marquee>`;

withBrowser(async (browser, file) => {
  for (const screen of [LAPTOP, PHONE]) {
    await browser.open(file, screen);
    assert.equal(await browser.run(() => document.title), `</title>${marked("title")}`);
    await browser.click(".edit button", marked("edit"));
    await browser.click(".question label", "wrong");
    await browser.click(".question .check");
    assert.equal(await browser.text(".grade"), "Not right.");
    assert.match(await browser.text(".mistake .reason"), /You picked this\. <marquee>reason<\/marquee>/);
    const shown = await browser.text("body");
    for (const name of ["title", "heading", "prose", "cell", "link", "snippet", "edited",
      "right", "wrong", "call", "eager", "graph"]) {
      assert.ok(shown.includes(marked(name)), name);
    }
    assert.ok((await browser.text("#source")).includes(marked("edited")));
    await browser.click(".edit button", "Take it back");
    assert.ok((await browser.text("#source")).includes(marked("example")));
    const seen = await browser.run(() => {
      const [image, link] = ["img", "a[href^=https]"].map((query) => document.querySelector(`#lesson ${query}`));
      return [image.naturalWidth > 0, image.alt, link.target];
    });
    assert.deepEqual(seen, [true, '" onerror="x', "_blank"]);
    await browser.checkPage("the lesson");
  }
});
