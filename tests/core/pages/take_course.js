// take_course.js PAGE laptop|phone: takes every lesson of a page as a learner would.
// It follows each link, makes each edit, and answers each question wrongly and then rightly.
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
  assert.match(await browser.text(".grade"), /^Not right/, where);
  assert.match(await browser.text(".mistake .reason"), /^You (picked|missed) this\. \S/, where);
  await browser.checkPage(where);
  await browser.click(".question a", "Try again");
  for (const index of right) await browser.click(".question label", index);
  await browser.click(".question .check");
  assert.equal(await browser.text(".grade"), "Right.", where);
  if (question.proof) await checkTarget(browser, question.proof, where);
}

async function takePage(browser, page, where) {
  assert.equal(await browser.text("#lesson-text > h2"), page.title);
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
    if (browser.screen === PHONE) await browser.click("#back-to-lesson");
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

async function readReference(browser) {
  await browser.click("#tabs button", "Glossary");
  assert.match(await browser.text("#reference dt"), /^tracing$/im);
  await browser.click("#reference-filter");
  await browser.send("Input.insertText", {text: "if_stmt"});
  assert.doesNotMatch(await browser.text("#reference dt"), /^tracing$/im);
  assert.match(await browser.text("#reference dt"), /if_stmt/);
  await browser.checkPage("the reference");
}

withBrowser(async (browser, file, device) => {
  const screen = {laptop: LAPTOP, phone: PHONE}[device];
  await browser.open(file, screen);
  const lessons = await browser.run(() => pageData.lessons.map(({title, pages}) => ({title, pages})));
  assert.equal(await browser.text(".finished"), "");
  await browser.click(".syllabus a");
  for (const {title, pages} of lessons) {
    for (const page of pages) {
      const where = `${title}, ${page.title}`;
      await takePage(browser, page, where);
      if (page === pages.at(-1)) await lookAtEachView(browser, where);
      await (screen === PHONE ? browser.click("#next-page") : browser.press("PageDown"));
    }
  }
  await browser.open(file, screen);
  assert.equal((await browser.texts(".finished")).length, lessons.length);
  await readReference(browser);
});
