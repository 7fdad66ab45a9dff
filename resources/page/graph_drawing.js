
/** A graph of the data (see core/pages/graph_data.cpp), and which of its groups are open. */
class Graph {
  constructor(data) {
    this.data = data;
    this.boxes = data.boxes;
    this.children = data.boxes.map(() => []);
    data.boxes.forEach(({parent}, box) => box > 0 && this.children[parent].push(box));
    this.opened = data.boxes.map(({open}, box) => box === 0 || Boolean(open));
  }

  childrenOf = (box) => this.children[box];
  isGroup = (box) => this.children[box].length > 0;
  isOpen = (box) => this.opened[box] && (box === 0 || this.isGroup(box));

  toggle(box) {
    this.opened[box] = !this.opened[box];
  }

  reveal(box) {
    while (box !== 0) this.opened[(box = this.boxes[box].parent)] = true;
  }

  titleOf(box) {
    const {mark, title} = this.boxes[box];
    return ({added: "+ ", changed: "≠ "}[mark] ?? "") + title;
  }
}

function svgElement(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return appendAll(withAttributes(made, attributes), children);
}

const textRuler = document.createElement("canvas").getContext("2d");

function widthOfText(text, isTitle) {
  textRuler.font = `${isTitle ? "600 12px" : "11px"} ${getComputedStyle(document.body).fontFamily}`;
  return textRuler.measureText(text).width;
}

function drawEdge({path, label, leadsUp}, isLabelled) {
  const [first, last] = [path[0], path.at(-1)];
  // Edges meet a box side by side, in the order in which they come.
  const port = (item, side, other) => {
    const others = [...item[side]].sort((a, b) => a.x - b.x);
    const spacing = Math.min(14, (item.width - 16) / others.length);
    return item.x + (others.indexOf(other) - (others.length - 1) / 2) * spacing;
  };
  let x = port(first, "below", path[1]);
  let line = `M${x} ${first.y + first.height}`;
  path.slice(1).forEach((item, index) => {
    const next = item === last ? port(last, "above", path[index]) : item.x;
    const middle = item.y - BOX.rowGap / 2;
    line += `V${path[index].bottom}C${x} ${middle} ${next} ${middle} ${next} ${item.y}`;
    x = next;
  });
  const tip = leadsUp
    ? `M${port(first, "below", path[1])} ${first.y + first.height}l-3.5 6h7z`
    : `M${x} ${last.y}l-3.5 -6h7z`;
  const place = {x: first.x + 4 + 7 * first.below.length, y: first.y + first.height + 12};
  return [
    svgElement("path", {class: label ? "edge" : "edge order", d: line}, svgElement("title", {}, label)),
    svgElement("path", {class: "tip", d: tip}),
    isLabelled && svgElement("text", {class: "edge-label", ...place}, label),
  ];
}

function drawInside(graph, {items = [], edges = []}, view) {
  // A box whose edges all say the same is labelled once. Others say it when pointed at.
  const isLabelled = (edge) => {
    const others = edges.filter(({path}) => path[0] === edge.path[0]);
    return others[0] === edge && others.every(({label}) => label === edge.label);
  };
  return [
    edges.map((edge) => drawEdge(edge, isLabelled(edge))),
    items.map((item) => drawBox(graph, item, view)),
  ];
}

function drawBox(graph, item, view) {
  const {box, x, y, width, height} = item;
  const {look, subtitle, mark = ""} = graph.boxes[box];
  const isGroup = graph.isGroup(box);
  const arrow = isGroup && svgElement("g", {class: "opener"},
    svgElement("rect", {width: 26, height: 28}),
    svgElement("text", {x: 10, y: 18}, item.items ? "▾" : "▸"));
  const textPlace = isGroup ? {x: 26} : {"x": width / 2, "text-anchor": "middle"};
  const face = svgElement("g", {
    "class": `box ${look} ${mark} ${item.items ? "open" : ""} ${view.classOf(box)}`,
    "tabindex": 0, "role": "button", "data-box": box,
  }, svgElement("rect", {width, height, rx: 6}),
  svgElement("text", {class: "box-title", y: 18, ...textPlace}, graph.titleOf(box)),
  svgElement("text", {class: "box-subtitle", y: 18 + BOX.line, ...textPlace}, subtitle), arrow);
  face.addEventListener("click", ({target, detail}) =>
    (isGroup && (target.closest(".opener") || detail === 2) ? view.toggle(box) : view.choose(box)));
  face.addEventListener("keydown", (event) => {
    const action = {Enter: view.choose, " ": isGroup && view.toggle}[event.key];
    if (!action) return;
    event.preventDefault();
    action(box);
  });
  return svgElement("g", {transform: `translate(${x - width / 2} ${y})`}, face, drawInside(graph, item, view));
}

/**
 * Draws a graph into a pane, to fit its width if it can, unless `view.zoom` says otherwise, and
 * gives the scale. `view` also has classOf(box), choose(box) and toggle(box).
 */
function drawGraph(id, graph, view) {
  // Any smaller, and its words could not be read. The pane scrolls instead.
  const LEAST_FITTING_SCALE = 0.9;
  const pane = byId(id);
  const focused = pane.contains(document.activeElement) && document.activeElement.dataset.box;
  const whole = layOutBox(graph, 0, widthOfText);
  // Labels of edges stand out to the right.
  const width = whole.width + 60;
  const scale = view.zoom ?? Math.max(LEAST_FITTING_SCALE, Math.min(1, pane.clientWidth / width));
  fill(id, svgElement("svg", {
    class: "graph", viewBox: `-20 0 ${width} ${whole.height}`,
    width: Math.floor(width * scale), height: whole.height * scale,
  }, drawInside(graph, whole, view)));
  if (focused) pane.querySelector(`[data-box="${focused}"]`)?.focus({preventScroll: true});
  return scale;
}

/** Scrolls a pane of `drawGraph` both ways. */
function revealBox(pane, target) {
  if (!target) return;
  bringIntoView(pane, target.querySelector(".box-title") ?? target);
  const [inner, outer] = [target, pane].map((each) => each.getBoundingClientRect());
  if (inner.left < outer.left || inner.right > outer.right) {
    pane.scrollLeft += inner.left - outer.left - Math.max(10, (outer.width - inner.width) / 2);
  }
}
