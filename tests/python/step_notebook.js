// step_notebook.js FOLDER: the outputs that run_notebook.py wrote there.
const assert = require("node:assert/strict");
const {LAPTOP, withBrowser} = require("../core/pages/browser.js");

/** Opens an output, and gives a function that runs another inside its frame. */
async function openOutput(browser, file) {
  await browser.open(file, {...LAPTOP, height: 1100});
  const {frameTree} = await browser.send("Page.getFrameTree");
  assert.equal(frameTree.childFrames.length, 1);
  const {executionContextId: contextId} =
    await browser.send("Page.createIsolatedWorld", {frameId: frameTree.childFrames[0].frame.id});
  return async (action) => (await browser.send("Runtime.evaluate",
    {expression: `(${action})()`, contextId, returnByValue: true})).result.value;
}

async function clickNext(browser, inFrame) {
  const frame = await browser.run(() => document.querySelector("iframe").getBoundingClientRect().toJSON());
  const button = await inFrame(() => document.getElementById("next").getBoundingClientRect().toJSON());
  const point = {x: frame.x + button.x + button.width / 2, y: frame.y + button.y + button.height / 2};
  for (const type of ["mousePressed", "mouseReleased"])
    await browser.send("Input.dispatchMouseEvent", {type, ...point, button: "left", clickCount: 1});
}

withBrowser(async (browser, folder) => {
  const markup = "</iframe><img src=x onerror=alert(1)> &amp; $a$";
  let inFrame = await openOutput(browser, `${folder}/magic.html`);
  const position = () => inFrame(() => document.getElementById("position").textContent);
  assert.match(await position(), /^step 1 of /);
  assert.match(await inFrame(() => document.querySelector("footer").innerText), /TensorFlow 2\.19 on Python 3\.12/);
  await clickNext(browser, inFrame);
  assert.match(await position(), /^step 2 of /);
  await browser.press("ArrowRight");
  assert.match(await position(), /^step 3 of /);
  await browser.press("End");
  assert.match(await inFrame(() => document.getElementById("outputs").textContent), /ag__\.if_stmt/);

  assert.ok((await browser.text(".aglens-finding pre")).includes(markup));
  assert.ok((await inFrame(() => document.getElementById("source").textContent)).includes(markup));
  assert.deepEqual([await browser.run(() => document.images.length), await inFrame(() => document.images.length)], [0, 0]);
  assert.equal(await inFrame(() => origin), "null", "the frame is apart from the notebook");

  inFrame = await openOutput(browser, `${folder}/recording.html`);
  assert.match(await inFrame(() => document.body.innerText), /TensorFlow traced decay 6 times/);
  assert.deepEqual(browser.faults, []);
});
