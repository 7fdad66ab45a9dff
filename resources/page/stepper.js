
/** Steps through one conversion at a time, in the panes of stepper.html. */
class Stepper {
  view = byId("stepper");
  /** The conversion's data, its stops, and the one on show. */
  data = null;
  stops = null;
  stop = null;
  /** The origin that the reader has chosen to follow. */
  chosen = NO_ORIGIN;
  /** Hears of each move of the reader's. */
  onMoved = () => {};

  #conversion = null;
  #diff = new DiffView(() => highlightOrigin(this.data, byId("outputs"), this.chosen));
  #tree = new TreeView((origin) => this.choose(origin, true));

  constructor() {
    for (const {id} of byId("moves").children) {
      byId(id).addEventListener("click", () => this.goTo(this.stops.movesFrom(this.stop)[id]));
    }
    this.#onToggle("boilerplate", (isOn) => (this.#diff.hideBoilerplate = isOn));
    this.#onToggle("show-tree", (isOn) => (byId("tree").parentElement.hidden = !isOn));
    for (const pane of [byId("source"), byId("outputs")]) {
      pane.addEventListener("mouseover", (event) => pointAtOrigin(originAt(event)));
      pane.addEventListener("mouseleave", () => pointAtOrigin(NO_ORIGIN));
      pane.addEventListener("click", (event) => {
        if (event.target.closest("button") || !getSelection().isCollapsed) return;
        const origin = originAt(event);
        this.choose(origin === this.chosen ? NO_ORIGIN : origin, pane.id === "source");
      });
    }
    listenForKeys(this.view, ({key, shiftKey}) => {
      if (key === "Escape") return () => this.choose(NO_ORIGIN);
      const id = {
        ArrowLeft: shiftKey ? "previous-stage" : "previous",
        ArrowRight: shiftKey ? "next-stage" : "next",
        F11: shiftKey ? "previous" : "next",
        Home: "start",
        End: "end",
        b: "boilerplate",
        t: "show-tree",
      }[key];
      return id && (() => byId(id).click());
    });
  }

  /** The view must be on show. `stopOf` is given the conversion's stops, and picks the first. */
  open(data, stopOf) {
    this.chosen = NO_ORIGIN;
    if (data !== this.data) {
      this.data = data;
      this.stops = new Stops(data);
      this.#conversion = new Conversion(data);
      fill("function-name", data.name);
      fill("file-name", data.file);
      fill("source", sourceLines(data.source));
      makeStageStrip(this);
    }
    this.#show(stopOf(this.stops));
    const runs = byId("source").querySelectorAll("[data-origin]");
    if (this.stop.whole) bringIntoView(byId("source"), runs[0], runs[runs.length - 1]);
  }

  goTo(stop) {
    if (!stop) return;
    this.#show(stop);
    this.onMoved(stop);
  }

  choose(origin, revealsOutput = false) {
    this.chosen = origin;
    this.#diff.keepInSight((run) => isWithin(this.data, run.origin, this.chosen));
    this.#showLinks();
    showSteps(this);
    if (revealsOutput) bringIntoView(byId("outputs"), byId("outputs").querySelector(".highlighted"));
  }

  /** A line outside the function has nothing to follow, and is only highlighted. */
  chooseLine(number) {
    this.choose(originOfLine(this.data, number), true);
    const line = byId("source").querySelector(`[data-line="${number}"]`);
    line?.classList.add("within");
    bringIntoView(byId("source"), line);
  }

  hideTree() {
    byId("show-tree").setAttribute("aria-pressed", false);
    byId("tree").parentElement.hidden = true;
  }

  #onToggle(id, apply) {
    byId(id).addEventListener("click", () => {
      const isOn = byId(id).getAttribute("aria-pressed") !== "true";
      byId(id).setAttribute("aria-pressed", isOn);
      apply(isOn);
      this.#show(this.stop);
    });
  }

  #show(stop) {
    this.stop = stop;
    showPosition(this);
    showWhy(this);
    this.#diff.show(this.#conversion, this.stops.stepsBefore(stop), stop.step);
    if (this.#hasTree()) this.#tree.show(this.#conversion, stop);
    showSteps(this);
    this.#showLinks();
    this.#diff.revealChange();
  }

  #hasTree() {
    return !byId("tree").parentElement.hidden;
  }

  /** The source and the tree show what the step acts on, until the reader chooses something. */
  #showLinks() {
    const {data, chosen, stop} = this;
    const [, acted = NO_ORIGIN, result] = stop.whole ? [] : data.steps[stop.step - 1];
    const followed = chosen === NO_ORIGIN ? acted : chosen;
    highlightOrigin(data, byId("source"), followed);
    highlightOrigin(data, byId("outputs"), chosen);
    bringIntoView(byId("source"), byId("source").querySelector(".highlighted"));
    if (!this.#hasTree()) return;
    const byOrigin = chosen !== NO_ORIGIN || data.treeRoot !== 0;
    this.#tree.mark((node) => (byOrigin
      ? followed !== NO_ORIGIN && this.#conversion.originOf(node) === followed
      : node === result));
  }
}
