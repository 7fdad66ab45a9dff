
/** The views beside a lesson: the steps of its example, and what its recording has. */
class LessonDebugger {
  #stepper = new Stepper();
  #replay = new ReplayView();
  #graph = new GraphView();
  #views = {steps: this.#stepper.view, replay: this.#replay.view, graph: this.#graph.view, findings: byId("findings")};
  #lesson = null;
  /** For each view, the target that its tab leads to. */
  #latest = {};
  /** The link that the reader followed, on a screen where the lesson is then out of sight. */
  #origin = null;

  constructor() {
    byId("views").append(...Object.values(this.#views));
    // Its annotations answer some of the questions.
    this.#stepper.hideTree();
    this.#stepper.onMoved = (stop) => (this.#latest.steps = {...this.#latest.steps, stop, line: undefined});
    byId("back-to-lesson").addEventListener("click", () =>
      this.#scrollTo(this.#origin?.isConnected ? this.#origin : byId("lesson"), innerHeight / 3));
  }

  open(lesson, {conversion, show}, isEdited) {
    this.#lesson = lesson;
    const {replays = [], graphs = [], findings = []} = lesson.recording ?? {};
    this.#latest = {
      steps: {view: "steps", conversion, stop: {stage: 0, step: 0, whole: true}},
      replay: replays.length > 0 && {view: "replay", replay: 0, position: 0},
      graph: graphs.length > 0 && {view: "graph", graph: 0},
      findings: findings.length > 0 && {view: "findings"},
    };
    this.isEdited = isEdited;
    this.show(show);
  }

  /** Shows a target, and on a narrow screen also scrolls from `origin` to it. */
  follow(target, origin) {
    if (!this.#highlightInRecording(target.line)) this.show(target);
    this.#origin = origin;
    if (byId("back-to-lesson").offsetParent) this.#scrollTo(byId("debugger"), 0);
  }

  show(target) {
    const {conversions, recording} = this.#lesson;
    const previous = this.#latest[target.view];
    this.#latest[target.view] = target;
    for (const [name, view] of Object.entries(this.#views)) view.hidden = name !== target.view;
    const labels = {steps: "Conversion", replay: "Tracing", graph: "Graph", findings: "Findings"};
    showTabs("view-tabs", Object.entries(labels).filter(([name]) => this.#latest[name]), target.view,
      (name) => this.show(this.#latest[name]));
    byId("as-written").hidden = !this.isEdited || target.view === "steps";
    if (target.view === "steps") {
      // A link to a line leaves the stop as it is.
      target = this.#latest.steps = {stop: previous.stop, ...target};
      this.#stepper.open(conversions[target.conversion], (stops) => stops.nearest(target.stop));
      if (target.line) this.#stepper.chooseLine(target.line);
    } else if (target.view === "replay") {
      this.#replay.open(recording, target.replay, target.position);
    } else if (target.view === "graph") {
      this.#graph.open(recording, target.graph);
    } else {
      fill("findings-text", recording.findings.map((finding) => findingCard(recording.files, finding)));
      const card = [...byId("findings-text").children].find(({dataset}) => dataset.code === target.code);
      card?.classList.add("current");
      bringIntoView(byId("findings"), card);
    }
  }

  /** A link to a line stays in the replay or the graph, if one of those is on show. */
  #highlightInRecording(number) {
    const pane = [byId("replay-source"), byId("graph-source")].find(({offsetParent}) => offsetParent);
    const line = !this.isEdited && pane?.querySelector(`[data-line="${number}"]`);
    if (!line) return false;
    for (const each of pane.children) each.classList.toggle("within", each === line);
    bringIntoView(pane, line);
    return true;
  }

  #scrollTo(target, margin) {
    scrollTo(0, scrollY + target.getBoundingClientRect().top - margin);
  }
}
