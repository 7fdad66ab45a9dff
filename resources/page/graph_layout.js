
// Places the boxes of a graph. The data has given each its row within its group.

const BOX = {padding: 12, line: 16, gap: 18, rowGap: 38, lane: 6};

/** Gives each item of a row the place nearest to the middle of its neighbours on one side. */
function alignRow(row, side) {
  for (const item of row) {
    const others = item[side];
    item.wish = others.length > 0 ? others.reduce((sum, {x}) => sum + x, 0) / others.length : item.x;
  }
  row.sort((first, second) => first.wish - second.wish);
  // Items that would overlap move as one block, to where they are on average most wanted.
  const blocks = [];
  for (const item of row) {
    let block = {items: [item], width: item.width + BOX.gap, left: item.wish - item.width / 2};
    while (blocks.length > 0 && blocks.at(-1).left + blocks.at(-1).width > block.left) {
      const before = blocks.pop();
      const items = [...before.items, ...block.items];
      const left = before.left * before.items.length + (block.left - before.width) * block.items.length;
      block = {items, width: before.width + block.width, left: left / items.length};
    }
    blocks.push(block);
  }
  for (let {items, left} of blocks) {
    for (const item of items) {
      item.x = left + item.width / 2;
      left += item.width + BOX.gap;
    }
  }
}

/** Each edge as the items that it passes. Those of one box share a lane through other rows. */
function routeEdges(edges, itemOf, rows) {
  const lanes = new Map();
  return edges.map(([from, to, label]) => {
    const [upper, lower] = [itemOf.get(from), itemOf.get(to)].sort((a, b) => a.row - b.row);
    const path = [upper];
    for (let row = upper.row + 1; row < lower.row; ++row) {
      const key = `${upper.box} ${row}`;
      if (!lanes.has(key)) {
        lanes.set(key, {row, width: BOX.lane, height: 0, x: 0, above: [], below: []});
        rows[row].push(lanes.get(key));
      }
      path.push(lanes.get(key));
    }
    path.push(lower);
    path.slice(1).forEach((item, index) => {
      if (item.above.includes(path[index])) return;
      item.above.push(path[index]);
      path[index].below.push(item);
    });
    return {path, label, leadsUp: upper.box !== from};
  });
}

/**
 * {box, width, height}, and for an open group its `items` and `edges`. An item's `x` is that of
 * its middle and its `y` that of its top, within its group.
 */
function layOutBox(graph, box, measure) {
  const {title, subtitle, edges = []} = graph.boxes[box];
  const width = Math.max(measure(title, true) + 28, measure(subtitle, false) + (graph.isGroup(box) ? 14 : 0)) + 2 * BOX.padding;
  const heading = box === 0 ? 0 : (subtitle ? 2 : 1) * BOX.line + 10;
  if (!graph.isOpen(box)) return {box, width, height: heading};

  const children = graph.childrenOf(box);
  const numbers = [...new Set(children.map((child) => graph.boxes[child].row))].sort((a, b) => a - b);
  const rows = numbers.map(() => []);
  const itemOf = new Map(children.map((child) => {
    const row = numbers.indexOf(graph.boxes[child].row);
    const item = {...layOutBox(graph, child, measure), row, x: 0, above: [], below: []};
    rows[row].push(item);
    return [child, item];
  }));
  const routes = routeEdges(edges, itemOf, rows);
  for (let sweep = 0; sweep < 5; ++sweep) {
    for (const row of sweep % 2 ? [...rows].reverse() : rows) alignRow(row, sweep % 2 ? "below" : "above");
  }
  const all = rows.flat();
  const start = Math.min(...all.map((item) => item.x - item.width / 2));
  const used = Math.max(0, ...all.map((item) => item.x + item.width / 2 - start));
  const whole = Math.max(width, used + 2 * BOX.padding);
  let y = heading + BOX.padding;
  for (const row of rows) {
    const bottom = y + Math.max(...row.map(({height}) => height));
    for (const item of row) Object.assign(item, {x: item.x - start + (whole - used) / 2, y, bottom});
    y = bottom + BOX.rowGap;
  }
  const height = Math.max(y - BOX.rowGap, heading) + BOX.padding;
  return {box, width: whole, height, items: [...itemOf.values()], edges: routes};
}
