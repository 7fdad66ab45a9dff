// take_course.js PAGE laptop|phone PART PARTS: takes one of so many parts of a course as a learner would.
// It makes each edit, and answers each question wrongly. On a laptop it then answers rightly, and
// follows each link. Neither depends on the screen, so a phone follows only a page's first link.
const assert = require("node:assert/strict");
const {LAPTOP, PHONE, withBrowser} = require("./browser.js");

const VIEWS = {steps: "#stepper", replay: "#replay-view", graph: "#graph-view", findings: "#findings"};

/** What the debugger shows is what the target says, and is in sight. */
async function checkTarget(browser, target, where) {
  if (target.line) return assert.equal((await browser.texts(`[data-line="${target.line}"].within`)).length, 1, where);
  assert.equal((await browser.texts(VIEWS[target.view])).length, 1, where);
  if (target.stop) assert.match(await browser.text("#position"), RegExp(`^step ${target.stop.step} of`), where);
  if (target.view === "replay") {
    assert.match(await browser.text("#replay-position"), RegExp(`^step ${target.position + 1} of`), where);
  }
  if (target.view === "graph") assert.notEqual(await browser.text("#graph .box"), "", where);
  if (target.code) assert.ok((await browser.text(".finding.current h3")).endsWith(target.code), where);
}

async function answer(browser, question, where) {
  const right = question.options.flatMap(({holds}, index) => (holds ? [index] : []));
  const wrong = question.options.findIndex(({holds}) => !holds);
  if (wrong >= 0) await browser.click(".question label", wrong);
  await browser.click(".question .check");
  const count = right.length;
  const faults = [count > 0 && `missed ${count} of ${count}`, wrong >= 0 && "ticked 1 too many"].filter(Boolean);
  assert.equal(await browser.text(".grade"),
    question.picksOne ? "Not right." : `Not right: you ${faults.join(", and ")}.`, where);
  assert.match(await browser.text(".mistake .reason"), /^You (picked|missed) this\. \S/, where);
  await browser.checkPage(where);
  if (browser.screen === PHONE) return;
  await browser.click(".question a", "Try again");
  for (const index of right) await browser.click(".question label", index);
  await browser.click(".question .check");
  assert.equal(await browser.text(".grade"), "Right.", where);
  if (question.proof) await checkTarget(browser, question.proof, where);
}

async function takePage(browser, page, where) {
  const title = await browser.text("#lesson-text > h2");
  assert.equal(title, page.title);
  assert.ok(!title.includes("`"), where);
  await checkTarget(browser, page.versions[0].show, where);
  const {blocks} = page.versions.at(-1);
  for (const [index, block] of blocks.entries()) {
    if (block.kind !== "edit" && block.kind !== "question") continue;
    assert.equal((await browser.texts("#lesson-text > :not(h2)")).length, index + 1, `${where}: the rest waits`);
    if (block.kind === "question") {
      await answer(browser, block, where);
      continue;
    }
    await browser.click(".edit button", block.label);
    await checkTarget(browser, page.versions[1].show, where);
    const added = block.after.split("\n").map((line) => line.trim()).filter(Boolean);
    const shown = await browser.text("#source .text");
    assert.ok(added.length === 0 || added.some((line) => shown.includes(line)), `${where}: the edit is made`);
  }
  for (const {kind, graph} of blocks) {
    if (kind === "call") assert.ok((await browser.text(".call")).includes(graph.trimEnd()), where);
  }
  for (const [index, target] of blocks.flatMap(({targets}) => targets ?? []).entries()) {
    await browser.click("#lesson-text a[data-target]", index);
    await checkTarget(browser, target, where);
    const top = await browser.run(() => document.getElementById("views").getBoundingClientRect().top);
    assert.ok(top >= 0 && top < 200, `${where}: the link's target is in sight`);
    if (browser.screen !== PHONE) continue;
    await browser.click("#back-to-lesson");
    break;
  }
  await browser.checkPage(where);
}

async function lookAtEachView(browser, where) {
  for (const tab of await browser.texts("#view-tabs button")) {
    await browser.click("#view-tabs button", tab);
    if (tab === "Tracing") {
      await browser.press("Home");
      await browser.click("#replay-next");
      assert.match(await browser.text("#replay-position"), /^step 2 of/, where);
      await browser.press("End");
      assert.notEqual(await browser.text("#replay-why"), "", where);
    }
    await browser.checkPage(`${where}, ${tab}`);
  }
}

withBrowser(async (browser, file, device, part, parts) => {
  const screen = {laptop: LAPTOP, phone: PHONE}[device];
  await browser.open(file, screen);
  const course = await browser.run(() => pageData.lessons.map(({title, pages}) =>
    ({title, pages: pages.map((page) => ({...page, title: plainText(page.title)}))})));
  const [first, end] = [part - 1, part].map((each) => Math.floor(course.length * each / parts));
  const lessons = course.slice(first, end);
  assert.equal(await browser.text(".finished"), "");
  await browser.click(".syllabus a", first);
  for (const {title, pages} of lessons) {
    for (const page of pages) {
      const where = `${title}, ${page.title}`;
      await takePage(browser, page, where);
      if (page === pages.at(-1)) await lookAtEachView(browser, where);
      await (screen === PHONE ? browser.click("#next-page") : browser.press("PageDown"));
    }
  }
  await browser.open(file, screen);
  assert.deepEqual(await browser.texts(".syllabus li:has(.finished) > a"), lessons.map(({title}) => title));
});
