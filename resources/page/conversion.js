
/**
 * The code and the tree at any step, from the data that core/pages/conversion_data.cpp writes:
 *   nodes    For each node: its origin, the stage that made it, and whether it is a statement.
 *   edits    For the start and for each step, splices of the nodes' records, flattened:
 *            node, position, number removed, number added, and the added items.
 *   texts    [text, ink, label?, ofLines?]. One with a label is boilerplate.
 *   rows     [field, kind, detail], for the tree.
 *   origins  [begin, end, first line, last line]: ranges of the user's file.
 *   steps    [stage, origin, resulting node, title, body, table?]; prose indexes `phrases`.
 *   stages   {name, summary, begin, end, badges}; `badges` pairs nodes with those of the data.
 * A record lists a node's items. Each is 8 × an index + its kind. Node 0 is the whole code.
 */
class Conversion {
  static TEXT = 0;
  static CHILD = 1;
  /** A statement of a block, on a new line. A spaced one has a blank line before it. */
  static STATEMENT = 2;
  static SPACED_STATEMENT = 3;
  static ROW = 4;
  /** It begins a block, and names the field that holds the statements after it. */
  static FIELD = 5;
  static NOTE = 6;

  #records = [];
  /** For each step that has been played, the splices that take it back. */
  #undoing = [];

  constructor(data) {
    this.data = data;
  }

  originOf(node) {
    return this.data.nodes[3 * node];
  }

  stageOf(node) {
    return this.data.nodes[3 * node + 1];
  }

  isStatement(node) {
    return this.data.nodes[3 * node + 2] === 1;
  }

  #splice(node, position, count, added) {
    const old = this.#records[node] ?? [];
    this.#records[node] = old.slice(0, position).concat(added, old.slice(position + count));
    return [node, position, added.length, old.slice(position, position + count)];
  }

  #seek(step) {
    while (this.#undoing.length > step + 1) {
      for (const splice of this.#undoing.pop().reverse()) this.#splice(...splice);
    }
    while (this.#undoing.length <= step) {
      const edits = this.data.edits[this.#undoing.length];
      const undoing = [];
      for (let at = 0; at < edits.length; at += 4 + edits[at + 3]) {
        const added = edits.slice(at + 4, at + 4 + edits[at + 3]);
        undoing.push(this.#splice(edits[at], edits[at + 1], edits[at + 2], added));
      }
      this.#undoing.push(undoing);
    }
  }

  /**
   * The set of `nodes` after a step, and its `lines`: {owner, indent, runs, notes, fold, stage}.
   * The owner is the innermost statement, and a run is {text, ink, origin, node, label?}.
   */
  frameAfter(step) {
    this.#seek(step);
    const frame = {lines: [], nodes: new Set()};
    const top = {owner: 0, origin: NO_ORIGIN, margin: 0, fold: ""};
    this.#startLine(frame, top, 0);
    this.#print(frame, 0, top);
    if (frame.lines.at(-1).runs.length === 0) frame.lines.pop();
    return frame;
  }

  #startLine(frame, {owner, fold}, indent) {
    frame.lines.push({owner, indent, runs: [], notes: [], fold, stage: -1});
  }

  #print(frame, node, outer) {
    if (node !== 0) frame.nodes.add(node);
    const place = {...outer};
    if (this.isStatement(node)) place.owner = node;
    if (this.originOf(node) !== NO_ORIGIN) place.origin = this.originOf(node);
    const line = frame.lines.at(-1);
    let inner = null;
    if (!this.isStatement(node)) line.stage = Math.max(line.stage, this.stageOf(node));
    for (const item of this.#records[node] ?? []) {
      const [index, kind] = [item >> 3, item & 7];
      if (kind === Conversion.TEXT) {
        this.#printText(frame, node, place, this.data.texts[index]);
      } else if (kind === Conversion.CHILD) {
        this.#print(frame, index, place);
      } else if (kind === Conversion.NOTE) {
        line.notes.push(this.data.texts[index][0]);
      } else if (kind === Conversion.FIELD) {
        inner = {...place, margin: place.margin + 4, fold: frame.lines.at(-1).fold};
      } else if (kind !== Conversion.ROW) {
        if (kind === Conversion.SPACED_STATEMENT) this.#startLine(frame, inner, 0);
        this.#startLine(frame, inner, inner.margin);
        this.#print(frame, index, inner);
      }
    }
  }

  #printText(frame, node, place, [whole, ink, label, ofLines]) {
    whole.split("\n").forEach((text, index) => {
      // The lines of a docstring keep their own indentation.
      if (index > 0) this.#startLine(frame, place, INKS[ink] === "string" ? 0 : place.margin);
      const line = frame.lines.at(-1);
      if (line.runs.length === 0) {
        const code = text.replace(/^ +/, "");
        line.indent += text.length - code.length;
        text = code;
      }
      if (text === "") return;
      if (line.runs.length === 0) line.owner = place.owner;
      if (ofLines) line.fold = label || "…";
      line.runs.push({text, ink, origin: place.origin, node, label: ofLines ? undefined : label});
    });
  }

  /** The stage that wrote a line, or else the last that changed a part of it; or -1. */
  authorOf(line) {
    if (line.runs.length === 0) return -1;
    return this.stageOf(line.owner) >= 0 ? this.stageOf(line.owner) : line.stage;
  }

  /** The roots of the tree after a step: {node, field, kind, detail, notes, children}. */
  treeAfter(step) {
    this.#seek(step);
    const roots = [];
    this.#addRows(this.data.treeRoot, null, roots);
    return roots;
  }

  #addRows(node, field, siblings) {
    let row = null;
    let blockField = "";
    for (const item of this.#records[node] ?? []) {
      const [index, kind] = [item >> 3, item & 7];
      if (kind === Conversion.ROW) {
        const [ownField, kindName, detail] = this.data.rows[index];
        row = {node, field: field ?? ownField, kind: kindName, detail, notes: [], children: []};
        siblings.push(row);
      } else if (kind === Conversion.NOTE) {
        row?.notes.push(this.data.texts[index][0]);
      } else if (kind === Conversion.FIELD) {
        blockField = this.data.texts[index][0];
      } else if (kind !== Conversion.TEXT) {
        this.#addRows(index, kind === Conversion.CHILD ? null : blockField, row?.children ?? siblings);
      }
    }
  }
}
