
// Two frames side by side, as core/trace/alignment.cpp sets them. A test holds the two together.

const codeOfLine = (line) => line.runs.map(({text}) => text).join("");

/** For each line, its statement and its place among that statement's lines. */
function lineIdentities(lines) {
  // A blank line goes with the statement after it, and is counted apart. So is a decorator.
  const kinds = [];
  for (let index = lines.length - 1, owner = 0; index >= 0; --index) {
    const first = lines[index].runs[0]?.text[0];
    if (first) owner = lines[index].owner;
    kinds[index] = `${owner}${!first ? "b" : first === "@" ? "d" : "c"}`;
  }
  const seen = new Map();
  return kinds.map((kind) => kind + seen.set(kind, (seen.get(kind) ?? 0) + 1).get(kind));
}

/** The most pairs whose second numbers rise, out of pairs whose first numbers do. */
function longestRisingRun(pairs) {
  const tails = [];
  for (const pair of pairs) {
    let [low, high] = [0, tails.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (tails[middle].pair[1] < pair[1]) low = middle + 1;
      else high = middle;
    }
    tails[low] = {pair, previous: tails[low - 1]};
  }
  const run = [];
  for (let tail = tails.at(-1); tail; tail = tail.previous) run.push(tail.pair);
  return run.reverse();
}

function changeBetween(older, newer) {
  if (codeOfLine(older) !== codeOfLine(newer) || String(older.notes) !== String(newer.notes)) {
    return "changed";
  }
  return older.indent === newer.indent || older.runs.length === 0 ? "" : "moved";
}

/** Each row has {side, number, line, change, other} for both frames, or null for one without. */
function alignFrames(before, after) {
  const places = new Map(lineIdentities(after.lines).map((identity, index) => [identity, index]));
  const pairs = lineIdentities(before.lines).map((identity, index) => [index, places.get(identity)]);
  const sides = [
    {side: "before", lines: before.lines, other: after, done: 0},
    {side: "after", lines: after.lines, other: before, done: 0},
  ];
  const take = (from, change) =>
    ({side: from.side, line: from.lines[from.done], number: ++from.done, change, other: from.other});
  const rows = [];
  const fillUpTo = (ends) => {
    while (sides.some(({done}, index) => done < ends[index])) {
      rows.push(sides.map((from, index) => (from.done < ends[index] ? take(from, "changed") : null)));
    }
  };
  for (const pair of longestRisingRun(pairs.filter(([, place]) => place !== undefined))) {
    fillUpTo(pair);
    const change = changeBetween(before.lines[pair[0]], after.lines[pair[1]]);
    rows.push(sides.map((from) => take(from, change)));
  }
  fillUpTo(sides.map(({lines}) => lines.length));
  return rows;
}
