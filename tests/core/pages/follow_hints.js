// follow_hints.js PAGE: what the built-in lessons tell their reader to press or point at works in the page.
const assert = require("node:assert/strict");
const {LAPTOP, PHONE, withBrowser} = require("./browser.js");

/** Opens the first page whose first version passes a test, which runs in the browser. */
async function openPageWith(browser, file, test) {
  const hash = await browser.run(`() => pageData.lessons.flatMap((lesson, index) => lesson.pages.map((page, number) =>
    (${test})(page.versions[0], lesson) && "#lesson=" + (index + 1) + "&page=" + (number + 1))).find(Boolean)`);
  await browser.open(file, LAPTOP, {hash});
}

async function stepWithKeys(browser, position) {
  await browser.press("Home");
  const start = await browser.text(position);
  await browser.press("F11");
  assert.notEqual(await browser.text(position), start);
  await browser.press("F11", {shift: true});
  assert.equal(await browser.text(position), start);
}

async function useReplay(browser, file) {
  await openPageWith(browser, file, ({show}, {recording}) =>
    show.view === "replay" && recording.replays[show.replay].difference > 0);
  await stepWithKeys(browser, "#replay-position");
  await browser.press("F10");
  assert.doesNotMatch(await browser.text("#replay-position"), /^step 1 of/);
  await browser.press("F4", {shift: true});
  assert.match(await browser.text("#replay-variables"), /≠/);
}

async function useConversion(browser) {
  await browser.click("#view-tabs button", "Conversion");
  await stepWithKeys(browser, "#position");
  await browser.press("End");
  await browser.pointAt("#outputs .after .operator", "FunctionScope");
  assert.match(await browser.run(() => document.querySelector("#outputs .operator:hover").title),
    /^The context in which a converted function runs/);
}

async function turnPageFromAnOption(browser, file) {
  await openPageWith(browser, file, ({blocks}) => blocks.some(({kind}) => kind === "question"));
  const title = await browser.text("#lesson-title");
  await browser.click(".question input");
  await browser.press("PageDown");
  assert.notEqual(await browser.text("#lesson-title"), title);
}

async function readReference(browser) {
  assert.match(await browser.text("#reference dt"), /^tracing$/im);
  await browser.click("#reference-filter");
  await browser.send("Input.insertText", {text: "ag__.if_stmt"});
  assert.doesNotMatch(await browser.text("#reference dt"), /^tracing$/im);
  assert.match(await browser.text("#reference dt"), /^if_stmt$/m);
  await browser.checkPage("the reference");
}

withBrowser(async (browser, file) => {
  await browser.open(file, PHONE);
  await browser.click("#tabs button", "Glossary");
  await readReference(browser);
  await useReplay(browser, file);
  await useConversion(browser);
  await turnPageFromAnOption(browser, file);
  await browser.press("F1");
  await readReference(browser);
});
