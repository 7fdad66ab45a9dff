// read_report.js PAGE: the page of samples/private.aglens.
const assert = require("node:assert/strict");
const {LAPTOP, PHONE, withBrowser} = require("./browser.js");

async function readReport(browser) {
  const report = await browser.text("#report");
  assert.match(report, /python private\.py --name '<img src=x>' ran on Python 3.*TensorFlow 2.*status 1/);
  assert.match(report, /ValueError: <marquee>it failed<\/marquee> in private\.py/);
  assert.match(await browser.text(".finding[data-code=retracing]"), /epoch changed from 0 to 1.*train\(/s);
  await browser.click("summary", "train");
  await browser.checkPage("the report");
}

async function readConversions(browser) {
  await browser.click(".finding[data-code=trace-time] a");
  assert.match((await browser.texts("#source .highlighted")).join(""), /print/);
  await browser.click("#tabs button", "Report");
  await browser.click("#report li a", "scale");
  await browser.click("#next");
  assert.match(await browser.text("#position"), /^step 1 of/);
  await browser.press("End");
  assert.match(await browser.text("#outputs"), /def tf__scale.*ag__\.if_stmt/s);
  await browser.checkPage("a conversion");
}

async function readGraph(browser) {
  await browser.click("#tabs button", "Report");
  await browser.click(".trace a", "See its graph");
  await browser.click("#graph .box-title", "Mul");
  assert.match(await browser.text("#box-details"), /Inputs.*float32\[3\]/s);
  assert.match(await browser.text("#graph-source .highlighted"), /x = x \* 2\.0/);
  const before = (await browser.texts("#graph .box")).length;
  await browser.click("#graph .control .opener");
  assert.ok((await browser.texts("#graph .box")).length < before, "the If closes");
  await browser.checkPage("the graph");
  const scaleInNarrowPane = await browser.run(() => {
    const pane = document.getElementById("graph");
    pane.style.width = "100px";
    pane.querySelector(".box").dispatchEvent(new MouseEvent("click"));
    const {width, viewBox} = pane.querySelector("svg");
    pane.style.width = "";
    return width.baseVal.value / viewBox.baseVal.width;
  });
  assert.ok(scaleInNarrowPane > 0.85, "a wide graph scrolls, and stays large enough to read");
  await browser.click("#graph-as-tree");
  await browser.click("#graph .branch[aria-expanded=false] .arrow", 1);
  assert.match(await browser.text("#graph .branch"), /Mul/);
  await browser.checkPage("the graph's tree");
}

/** Each line of code that any view can show is among those that the page lists. */
async function readContents(browser) {
  await browser.click("#tabs button", "What it holds");
  await browser.click(".held-file summary");
  const listed = await browser.texts(".held-file .text");
  const stepped = await browser.run(() => pageData.steps.flatMap(({source}) =>
    source.map(({runs}) => runs.map(([text]) => text).join(""))));
  assert.ok(stepped.length > 0);
  assert.deepEqual(stepped.filter((line) => !listed.includes(line)), []);
  await browser.checkPage("the contents");
}

withBrowser(async (browser, page) => {
  for (const screen of [LAPTOP, PHONE]) {
    await browser.open(page, screen);
    for (const read of [readReport, readConversions, readGraph, readContents]) await read(browser);
  }
});
