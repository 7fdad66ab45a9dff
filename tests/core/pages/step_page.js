// step_page.js PAGE EXPECTED: the page of markup.py, opened at step 3. EXPECTED has each step's
// `code` and `why`, as the command line gives them.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const {LAPTOP, PHONE, withBrowser} = require("./browser.js");

function shownCode() {
  return [...document.querySelectorAll("#outputs .after")].map((line) => {
    const runs = [...line.querySelectorAll(".text > :not(.note)")].map((run) => run.textContent);
    return `${line.querySelector(".indent").textContent.repeat(2)}${runs.join("")}\n`;
  }).join("");
}

async function stepThrough(browser, steps) {
  assert.equal(await browser.text("#position"), `step 3 of ${steps.length}`);
  await browser.press("b");
  await browser.click("#start");
  for (const {code, why} of steps) {
    await browser.click("#next");
    assert.equal(await browser.run(shownCode), code);
    assert.equal((await browser.texts("#why p"))[0], why.replaceAll("`", ""));
  }
  await browser.press("Home");
  for (let stage = 0; stage < 12; ++stage) await browser.press("ArrowRight", {shift: true});
  assert.match(await browser.text("#stages [aria-current=true]"), /^output/);
  assert.equal(await browser.run(() => location.hash), "#stage=output");
}

async function followLinks(browser) {
  await browser.click("#source .keyword", "break");
  assert.match((await browser.texts("#outputs .after .highlighted")).join(""), /break_ = True/);
  assert.match(await browser.text("#tree [aria-selected=true]"), /^▸Assign break_\n/);
  await browser.press("Escape");
  await browser.click("#stages button", "parse");
  assert.match(await browser.text("#tree .badge.flow"), /live after names/);
  assert.doesNotMatch(await browser.text("#tree"), /Compare/);
  await browser.click("#tree .branch:nth-child(4) .arrow");
  assert.match(await browser.text("#tree"), /test: Compare ==/);
  await browser.click("#tree .branch strong", "Compare");
  assert.match((await browser.texts("#source .highlighted")).join(""), /^name == "<img/);
}

async function checkFrame(browser, page) {
  const host = `${page}.host.html`;
  const quoted = fs.readFileSync(page, "utf8").replaceAll("&", "&amp;").replaceAll('"', "&quot;");
  fs.writeFileSync(host, `<meta charset="utf-8"><link rel="icon" href="data:,">
    <iframe style="width: 900px; height: 600px" srcdoc="${quoted}"></iframe>`);
  await browser.open(host, LAPTOP);
  const seen = await browser.run(async () => {
    const inner = () => document.querySelector("iframe").contentDocument;
    inner().getElementById("next").click();
    inner().querySelector("#why a")?.click();
    await new Promise((resolve) => requestAnimationFrame(resolve));
    return [inner().URL, inner().getElementById("position").textContent.split(" of")[0], location.hash];
  });
  assert.deepEqual([...seen, browser.faults], ["about:srcdoc", "step 4", "", []]);
}

withBrowser(async (browser, page, expected) => {
  for (const screen of [LAPTOP, PHONE]) {
    await browser.open(page, screen);
    const [line, pane] = await browser.run(() =>
      ["#outputs .after", "#outputs"].map((query) => document.querySelector(query).offsetWidth));
    assert.equal(line > 0.9 * pane, screen === PHONE, "only a phone has one column");
    await stepThrough(browser, JSON.parse(fs.readFileSync(expected, "utf8")));
    await followLinks(browser);
    assert.ok((await browser.text("#source")).includes("</script><script>document.title = 'broken'"));
    assert.equal(await browser.run(() => document.title), "greet, step by step");
    await browser.checkPage("at the end");
  }
  await checkFrame(browser, page);
});
