// play_edits.js CASES: holds what the page's script makes of the edits to the frames, alignments
// and trees of core. Each line of CASES is a conversion's data and what core says of each stop.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");

const script = ["code", "conversion", "alignment"]
  .map((name) => fs.readFileSync(path.join(__dirname, "../../../resources/page", `${name}.js`), "utf8"));
const {Conversion, alignFrames, codeOfLine} =
  new Function(`${script.join("")} return {Conversion, alignFrames, codeOfLine};`)();

function sideOf(conversion, entry) {
  if (!entry) return null;
  const {line, change, other} = entry;
  const textOf = (isWanted) => line.runs.filter(isWanted).map(({text}) => text).join("");
  const isNew = ({node}) => change === "changed" && other.nodes.has(line.owner) &&
    !conversion.isStatement(node) && !other.nodes.has(node);
  const code = codeOfLine(line);
  return [code && " ".repeat(line.indent) + code, change, textOf(isNew),
    textOf(({label}) => label !== undefined), Boolean(code && line.fold), line.notes.join("; "),
    code ? conversion.authorOf(line) : -1];
}

const rowsOf = (rows, depth = 0) => rows.flatMap(({field, kind, detail, children}) =>
  [`${depth} ${field} ${kind} ${detail}`, ...rowsOf(children, depth + 1)]);

let count = 0;
for (const line of fs.readFileSync(process.argv[2], "utf8").trimEnd().split("\n")) {
  const {data, stops} = JSON.parse(line);
  const conversion = new Conversion(data);
  for (const {from, step, rows, tree} of stops) {
    const where = `${data.file}, ${data.name}, steps ${from} to ${step}`;
    const aligned = alignFrames(conversion.frameAfter(from), conversion.frameAfter(step));
    const played = aligned.map((row) => row.map((entry) => sideOf(conversion, entry)));
    // A refused function may have a statement where a value belongs, which core shades in part.
    if (data.refusal) for (const side of [...played, ...rows].flat()) side?.splice(2, 1);
    rows.forEach((row, index) => assert.deepEqual({where, row: played[index]}, {where, row}));
    assert.equal(played.length, rows.length, where);
    // The page lists a node's children in the order of the text.
    assert.deepEqual({where, tree: rowsOf(conversion.treeAfter(step)).sort()}, {where, tree: tree.sort()});
    ++count;
  }
}
assert.ok(count > 0);
console.log("passed");
