
/** Before and After: side by side, or in one column where there is little room. */
class DiffView {
  static LEAST_WIDTH_SIDE_BY_SIDE = 600;
  /** Of longer code, only so many rows around each change are shown at first. */
  static MOST_ROWS_IN_FULL = 400;
  static CONTEXT_ROWS = 30;

  hideBoilerplate = true;
  #pane = byId("outputs");
  #isUnified = false;
  #conversion = null;
  #rows = [];
  #scale = 1;
  /** The first rows of the folds that the reader has opened. */
  #unfolded = new Set();
  #isWanted = () => false;

  /** `onRedrawn` hears when the view has made its elements anew by itself. */
  constructor(onRedrawn) {
    this.onRedrawn = onRedrawn;
    new ResizeObserver(() => {
      if (!this.#conversion || !this.#fit()) return;
      this.#draw();
      this.revealChange();
      onRedrawn();
    }).observe(this.#pane);
  }

  show(conversion, stepsBefore, step) {
    this.#conversion = conversion;
    const [before, after] = [stepsBefore, step].map((each) => conversion.frameAfter(each));
    this.#rows = alignFrames(before, after);
    // Code that is indented by four is shown indented by two, to suit a narrow pane.
    this.#scale = after.lines.find(({indent}) => indent > 0)?.indent === 4 ? 0.5 : 1;
    this.#unfolded.clear();
    this.#fit();
    this.#draw();
  }

  /** Long code keeps in sight the lines with a run that passes the test. */
  keepInSight(isWanted) {
    this.#isWanted = isWanted;
    if (this.#conversion && this.#rows.length > DiffView.MOST_ROWS_IN_FULL) this.#draw();
  }

  revealChange() {
    const changed = this.#pane.querySelectorAll(".changed");
    if (changed.length === 0) this.#pane.scrollTop = 0;
    bringIntoView(this.#pane, changed[0], changed[changed.length - 1]);
  }

  /** Says whether the number of columns has changed. */
  #fit() {
    const width = this.#pane.offsetWidth;
    if (width === 0 || this.#isUnified === width < DiffView.LEAST_WIDTH_SIDE_BY_SIDE) return false;
    this.#isUnified = !this.#isUnified;
    this.#pane.parentElement.classList.toggle("unified", this.#isUnified);
    return true;
  }

  #contentsOf({line, change, other}) {
    const isEdited = change === "changed" && other.nodes.has(line.owner);
    const isFolded = this.hideBoilerplate && change !== "changed";
    const runs = line.runs.map(({text, ink, origin, node, label}) => {
      if (isFolded && label !== undefined) return label ? element("span", "label", label) : null;
      const run = codeRun(text, ink, origin);
      const isNew = isEdited && !this.#conversion.isStatement(node) && !other.nodes.has(node);
      if (isNew) run.classList.add("part");
      return run;
    });
    return [runs, line.notes.length > 0 && element("span", "label note", line.notes.join("; "))];
  }

  #cellOf(entry, contents = entry && this.#contentsOf(entry)) {
    if (!entry) return element("div", "cell gap");
    const {side, change, number, line} = entry;
    const indent = line.runs.length === 0 ? "" : " ".repeat(Math.ceil(line.indent * this.#scale));
    const made = codeLine(`${side} ${change}`, number, indent, contents);
    const stage = this.#conversion.authorOf(line);
    return stage < 0 ? made : inStageColor(made, this.#conversion.data.stages[stage]);
  }

  /** For each row, whether it is far from every change of a long piece of code. */
  #distantRows() {
    const rows = this.#rows;
    const distant = rows.map(() => rows.length > DiffView.MOST_ROWS_IN_FULL);
    if (!distant[0]) return distant;
    const keepAround = (index) =>
      distant.fill(false, Math.max(0, index - DiffView.CONTEXT_ROWS), index + DiffView.CONTEXT_ROWS);
    rows.forEach((row, index) => {
      const matters = (entry) => entry?.change === "changed" || entry?.line.runs.some(this.#isWanted);
      if (row.some(matters)) keepAround(index);
    });
    return distant.includes(false) ? distant : distant.fill(false, 0, DiffView.MOST_ROWS_IN_FULL);
  }

  /** The fold that starts at a row, as its number of rows and its label; or null. */
  #foldAt(first, distant) {
    const rows = this.#rows;
    let end = first;
    while (distant[end]) ++end;
    if (end > first + 1) return [end - first, `${end - first} unchanged lines`];
    if (!this.hideBoilerplate) return null;
    const lineAt = (index) =>
      rows[index]?.every((entry) => entry && entry.change !== "changed") ? rows[index][1].line : null;
    const labels = new Set();
    for (let index = (end = first); lineAt(index); ++index) {
      const {fold, runs} = lineAt(index);
      if (!fold && (runs.length > 0 || index === first)) break;
      if (!fold) continue;
      labels.add(fold);
      end = index + 1;
    }
    return end > first + 1 ? [end - first, `${end - first} lines: ${[...labels].join(", ")}`] : null;
  }

  /** Each is {row}, or for a fold {row, opener}. */
  #shownRows() {
    const distant = this.#distantRows();
    const isBlank = (entry) => !entry || entry.line.runs.length === 0;
    const shown = [];
    for (let next = 0; next < this.#rows.length; ) {
      const first = next;
      const [length, label] = this.#foldAt(first, distant) ?? [1];
      const group = this.#rows.slice(first, (next += length));
      if (label && !this.#unfolded.has(first)) {
        const unfold = () => {
          this.#unfolded.add(first);
          this.#draw();
          this.onRedrawn();
        };
        shown.push({row: group[0], opener: () => button("label", unfold, `▸ ${label}`)});
        continue;
      }
      for (const row of group) {
        if (!this.hideBoilerplate || !row.every(isBlank)) shown.push({row});
      }
    }
    return shown;
  }

  /** Each line that goes stands above what takes its place. */
  #unifiedCells(shown) {
    const cells = [];
    let coming = [];
    const isShown = (entry) => entry && (!this.hideBoilerplate || entry.line.runs.length > 0);
    for (const {row: [before, after], opener} of shown) {
      if (after && after.change !== "changed") {
        cells.push(coming, this.#cellOf(after, opener?.()));
        coming = [];
        continue;
      }
      if (isShown(before)) cells.push(this.#cellOf(before));
      if (isShown(after)) coming.push(this.#cellOf(after));
    }
    return [cells, coming];
  }

  #draw() {
    const shown = this.#shownRows();
    const pair = ({row, opener}) =>
      element("div", "row", row.map((entry) => this.#cellOf(entry, opener?.())));
    fill("outputs", this.#isUnified ? this.#unifiedCells(shown) : shown.map(pair));
  }
}

function inStageColor(target, {name}) {
  target.style.setProperty("--stage", `var(--stage-${name}, var(--faint))`);
  return target;
}
