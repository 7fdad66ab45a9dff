
/** The graphs of a recording, one at a time, as a drawing or as a tree. */
class GraphView {
  view = byId("graph-view");
  /** Hears of the index of each graph that the reader picks. */
  onPicked = () => {};
  zoom = null;

  #recording = null;
  #graph = null;
  #chosen = 0;
  /** The line that the reader has clicked, as [file, line]. */
  #line = null;
  #scale = 1;
  /** Unless the reader says, a graph is a tree where its drawing would be far wider than the pane. */
  #prefersTree = null;
  #isTree = false;

  constructor() {
    byId("graph-choice").addEventListener("change", ({target}) => {
      this.open(this.#recording, target.selectedIndex);
      this.onPicked(target.selectedIndex);
    });
    for (const [id, factor] of [["graph-smaller", 0.8], ["graph-larger", 1.25]]) {
      byId(id).addEventListener("click", () => {
        this.zoom = Math.min(3, Math.max(0.1, this.#scale * factor));
        this.#draw();
      });
    }
    byId("graph-as-tree").addEventListener("click", () => {
      this.#prefersTree = this.#isTree = !this.#isTree;
      this.#draw();
    });
    onLineClicked("graph-source", (...line) => {
      const box = this.#graph.boxes.findIndex((_, each) => this.#isOnLine(each, line));
      if (box >= 0) this.choose(box, line);
    });
  }

  /** `recording` has `files` and `graphs`. The view must be on show. */
  open(recording, index) {
    this.#recording = recording;
    this.#graph = new Graph(recording.graphs[index]);
    this.zoom = null;
    this.#isTree = this.#prefersTree ??
      layOutBox(this.#graph, 0, widthOfText).width > 2.5 * byId("graph").clientWidth;
    fill("graph-choice", recording.graphs.map(({title, comparison}) =>
      element("option", "", comparison ? `${title}, compared` : title)));
    byId("graph-choice").selectedIndex = index;
    const {comparison, failed} = this.#graph.data;
    fill("graph-remark", comparison ?? (failed && "This trace did not finish. These are the ops that it had made."));
    this.choose(0);
    const pane = byId("graph");
    pane.scrollTo((pane.scrollWidth - pane.clientWidth) / 2, 0);
  }

  classOf = (box) =>
    `${box === this.#chosen ? "chosen" : ""} ${this.#isOnLine(box, this.#line) ? "made-here" : ""}`;

  toggle = (box) => {
    this.#graph.toggle(box);
    this.#draw();
    if (!this.#isTree) revealBox(byId("graph"), byId("graph").querySelector(`[data-box="${box}"]`));
  };

  choose = (box, line = null) => {
    this.#chosen = box;
    this.#line = line;
    this.#graph.reveal(box);
    this.#draw();
    revealBox(byId("graph"), byId("graph").querySelector(".chosen, [aria-selected=true]"));
    const {title, subtitle, details, site} = this.#graph.boxes[box];
    const mention = (each) => (Array.isArray(each) ? link(() => this.choose(each[1]), each[0]) : each);
    fill("box-details",
      element("p", "", element("strong", "", title), " ", subtitle),
      table(null, details.map(([heading, ...mentions]) =>
        [heading, mentions.map((each, index) => [index > 0 && ", ", mention(each)])])));
    const {files} = this.#recording;
    const first = this.#graph.boxes.find((each) => each.site)?.site;
    const shown = showSite("graph-source", files, site ?? first);
    if (!site) shown?.classList.remove("highlighted");
    bringIntoView(byId("graph-source"), shown);
  };

  #isOnLine(box, line) {
    const {site} = this.#graph.boxes[box];
    return Boolean(line && site) && site[0] === line[0] && site[1] === line[1];
  }

  #draw() {
    const graph = this.#graph;
    byId("graph-as-tree").setAttribute("aria-pressed", this.#isTree);
    byId("graph-smaller").disabled = byId("graph-larger").disabled = this.#isTree;
    byId("graph").setAttribute("role", this.#isTree ? "tree" : "group");
    if (!graph.isGroup(0)) {
      fill("graph", element("p", "omission", "This graph has no ops."));
    } else if (!this.#isTree) {
      this.#scale = drawGraph("graph", graph, this);
    } else {
      showOutline("graph", graph.childrenOf(0), {
        childrenOf: (box) => (graph.isOpen(box) ? graph.childrenOf(box) : []),
        isOpen: (box) => (graph.isGroup(box) ? graph.isOpen(box) : null),
        isCurrent: (box) => box === this.#chosen,
        contentsOf: (box) => [graph.titleOf(box), " ", element("small", "", graph.boxes[box].subtitle)],
        choose: this.choose,
        toggle: this.toggle,
      });
    }
  }
}
