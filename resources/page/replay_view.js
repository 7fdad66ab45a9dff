
/** Steps through the tracing of a function. See core/pages/replay_data.cpp. */
class ReplayView {
  /** By the kinds of core/replay/labels.h. */
  static LABELS = ["python", "flow", "write"];

  view = byId("replay-view");

  #recording = null;
  #replay = null;
  #position = 0;
  #graphs = new Map();

  constructor() {
    byId("replay-choice").addEventListener("change", ({target}) =>
      this.open(this.#recording, target.selectedIndex, 0));
    for (const move of ["start", "previous", "next", "over", "end", "difference"]) {
      byId(`replay-${move}`).addEventListener("click", () => this.#show(this.#moves()[move]));
    }
    onLineClicked("replay-source", (file, line) => {
      const visits = this.#replay.steps.flatMap(({site}, position) =>
        (site?.[0] === file && site[1] === line ? [position] : []));
      if (visits.length > 0) this.#show(visits.find((visit) => visit > this.#position) ?? visits[0]);
    });
    listenForKeys(this.view, ({key, shiftKey}) => {
      const move = {
        ArrowLeft: "previous",
        ArrowRight: shiftKey ? "over" : "next",
        Home: "start",
        End: "end",
        // The window's keys, which lessons name.
        F11: shiftKey ? "previous" : "next",
        F10: !shiftKey && "over",
        F4: shiftKey && this.#replay.difference !== null && "difference",
      }[key];
      return move && (() => byId(`replay-${move}`).click());
    });
  }

  /** `recording` has `files`, `graphs` and `replays`. The view must be on show. */
  open(recording, index, position) {
    if (recording !== this.#recording) this.#graphs.clear();
    this.#recording = recording;
    this.#replay = recording.replays[index];
    fill("replay-choice", recording.replays.map(({title}) => element("option", "", title)));
    byId("replay-choice").selectedIndex = index;
    byId("replay-difference").hidden = this.#replay.difference === null;
    this.#show(position);
  }

  #moves() {
    const {steps, difference} = this.#replay;
    const [position, last] = [this.#position, steps.length - 1];
    return {start: 0, previous: Math.max(position - 1, 0), next: Math.min(position + 1, last),
      over: steps[position].over, end: last, difference};
  }

  #show(position) {
    this.#position = position;
    const {steps} = this.#replay;
    const step = steps[position];
    fill("replay-position", `step ${position + 1} of ${steps.length}`);
    for (const [move, target] of Object.entries(this.#moves())) {
      byId(`replay-${move}`).disabled = target === position;
    }
    fill("replay-stack", step.stack.length > 0 && `in ${[...step.stack].reverse().join(" › ")}`);
    fill("replay-why", step.why.map((runs) => element("p", "", prose(runs))));
    this.#showSource(step);
    this.#showVariables(step.variables);
    this.#showGraph(step);
  }

  /** Each line that has run is labelled with what it last made. */
  #showSource({site, raised}) {
    const pane = byId("replay-source");
    const current = showSite("replay-source", this.#recording.files, site);
    current?.classList.toggle("raised", raised);
    const latest = new Map();
    for (const step of this.#replay.steps.slice(0, this.#position + 1)) {
      if (step.site?.[0] === Number(pane.dataset.file) && step.labels.length > 0) latest.set(step.site[1], step.labels);
    }
    for (const [line, labels] of latest) {
      pane.querySelector(`[data-line="${line}"] .text`)?.append(
        ...labels.map(([text, kind]) => element("span", `badge ${ReplayView.LABELS[kind]}`, text)));
    }
    bringIntoView(pane, current);
  }

  #showVariables(variables) {
    const hasEager = variables.some(([, , , eager]) => eager.length > 0);
    const eagerValue = ([run, text, differs]) =>
      element("div", differs ? "differs" : "", run && element("small", "", `${run}: `), differs && "≠ ", text);
    const rows = variables.map(([name, isChanged, traced, eager]) => [
      element(isChanged ? "strong" : "span", "", element("code", "", name)),
      traced,
      ...(hasEager ? [eager.map(eagerValue)] : []),
    ]);
    const headings = ["Name", "While tracing", ...(hasEager ? ["Eager"] : [])];
    fill("replay-variables", rows.length > 0 ? table(headings, rows) : element("p", "", "There are none."));
  }

  #showGraph({graph: index, number}) {
    if (index === undefined) return fill("replay-graph");
    if (!this.#graphs.has(index)) this.#graphs.set(index, new Graph(this.#recording.graphs[index]));
    const graph = this.#graphs.get(index);
    const view = {
      classOf: (box) => {
        const {step} = graph.boxes[box];
        return step === number ? "made-here" : step > number ? "not-yet" : "";
      },
      choose: (box) => {
        const isIts = (step) => step.graph === index && step.number === graph.boxes[box].step;
        if (this.#replay.steps.some(isIts)) this.#show(this.#replay.steps.findIndex(isIts));
      },
      toggle: (box) => {
        graph.toggle(box);
        drawGraph("replay-graph", graph, view);
      },
    };
    drawGraph("replay-graph", graph, view);
    revealBox(byId("replay-graph"), [...byId("replay-graph").querySelectorAll(".made-here")].at(-1));
  }
}
