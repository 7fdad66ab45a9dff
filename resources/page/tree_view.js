
/** The syntax tree after the step, with what the pass at hand reads of each node. */
class TreeView {
  static TONES = ["read", "write", "flow", "hidden-note"];

  #conversion = null;
  #roots = [];
  #badges = new Map();
  #isCurrent = () => false;
  /** Whether a node shows its expressions, where the reader has said so. */
  #choices = new Map();
  /** The nodes above those that are current. */
  #leading = new Set();

  /** `onChosen` hears of the origin of a row that is clicked. */
  constructor(onChosen) {
    this.onChosen = onChosen;
  }

  show(conversion, {stage, step}) {
    if (conversion !== this.#conversion) this.#choices.clear();
    this.#conversion = conversion;
    this.#roots = conversion.treeAfter(step);
    const pairs = conversion.data.stages[stage].badges;
    this.#badges.clear();
    for (let at = 0; at < pairs.length; at += 2) {
      const earlier = this.#badges.get(pairs[at]) ?? [];
      this.#badges.set(pairs[at], [...earlier, conversion.data.badges[pairs[at + 1]]]);
    }
  }

  /** Marks the outermost rows whose nodes pass the test, and opens the way to them. */
  mark(isWanted) {
    const current = new Set();
    this.#leading.clear();
    const search = ({node, children}) => {
      if (isWanted(node)) return Boolean(current.add(node));
      const leads = children.filter(search).length > 0;
      if (leads) this.#leading.add(node);
      return leads;
    };
    this.#roots.forEach(search);
    this.#isCurrent = ({node}) => current.has(node);
    bringIntoView(byId("tree"), this.#draw());
  }

  #isPart = ({node}) => !this.#conversion.isStatement(node);

  #isOpen({node, children}) {
    if (!children.some(this.#isPart)) return null;
    const holdsWanted = (child) =>
      this.#isPart(child) && (this.#isCurrent(child) || this.#leading.has(child.node));
    return this.#choices.get(node) ?? children.some(holdsWanted);
  }

  #contentsOf({node, field, kind, detail, notes}) {
    const badges = [...notes.map((note) => [note, 3]), ...(this.#badges.get(node) ?? [])];
    return [
      field && element("small", "", `${field}: `),
      element("strong", "", kind),
      detail && [" ", element("code", "", detail)],
      badges.map(([text, tone]) => [" ", element("span", `badge ${TreeView.TONES[tone]}`, text)]),
    ];
  }

  #draw() {
    return showOutline("tree", this.#roots, {
      childrenOf: (row) =>
        (this.#isOpen(row) ? row.children : row.children.filter((child) => !this.#isPart(child))),
      isOpen: (row) => this.#isOpen(row),
      isCurrent: this.#isCurrent,
      contentsOf: (row) => this.#contentsOf(row),
      choose: ({node}) => this.onChosen(this.#conversion.originOf(node)),
      toggle: (row) => {
        this.#choices.set(row.node, !this.#isOpen(row));
        this.#draw();
      },
    });
  }
}
