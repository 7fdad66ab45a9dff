
// The reason for the step, and the list of steps. `stepper` is the one of stepper.js.

function phrasesOf(stepper, indices, withLinks = true) {
  return prose(indices.map((index) => stepper.data.phrases[index]), ({origin, step}) => {
    if (withLinks && step !== undefined) return () => stepper.goTo(stepper.stops.ofStep(step));
    return withLinks && origin !== undefined && (() => stepper.choose(origin));
  });
}

function explanationOf(stepper, [, , , title, body, {columns, rows = [], notes = []} = {}]) {
  const words = (indices) => phrasesOf(stepper, indices);
  return [
    element("p", "", element("strong", "", words(title)), " ", words(body)),
    rows.length > 0 && table(columns, rows.map((cells) => cells.map(words))),
    notes.map((note) => element("p", "", words(note))),
  ];
}

function summaryOf(stepper) {
  const {stage, step} = stepper.stop;
  const {name, summary, begin, end} = stepper.data.stages[stage];
  const title = element("strong", "", "The stage ", element("code", "", name), ".");
  const hint = stage === 0
    ? "Press Step, or →, to see the first rewrite."
    : "This pass changes nothing in this function.";
  return [
    element("p", "", title, " ", phrasesOf(stepper, summary)),
    begin === end && step < stepper.data.steps.length && element("p", "", hint),
  ];
}

function showWhy(stepper) {
  const {data: {steps, refusal}, stop: {step, whole}} = stepper;
  fill("why",
    whole ? summaryOf(stepper) : explanationOf(stepper, steps[step - 1]),
    refusal && step === steps.length ? element("p", "refusal", phrasesOf(stepper, refusal)) : null);
  byId("why").scrollTop = 0;
}

function showSteps(stepper) {
  const MOST_LISTED = 300;
  const {data, chosen, stop: {stage, step: current, whole}} = stepper;
  const following = chosen !== NO_ORIGIN;
  const isListed = ([ownStage, origin]) =>
    following ? isWithin(data, origin, chosen) : stage === 0 || ownStage === stage;
  const listed = data.steps.flatMap((step, index) => (isListed(step) ? [index + 1] : []));
  const near = whole ? 0 : listed.indexOf(current);
  const first = Math.max(0, Math.min(near - MOST_LISTED / 2, listed.length - MOST_LISTED));
  const goTo = (step) => () => stepper.goTo(stepper.stops.ofStep(step));
  const entryOf = (step) => {
    const [ownStage, origin, , title] = data.steps[step - 1];
    const line = data.source[data.origins[origin]?.[2] - data.source[0]?.number]?.label;
    const entry = button("step", goTo(step), element("span", "", phrasesOf(stepper, title, false)),
      element("small", "", `${line ? `line ${line}, ` : ""}step ${step}`));
    entry.setAttribute("aria-current", !whole && step === current);
    return inStageColor(entry, data.stages[ownStage]);
  };
  const more = (count, step, words) =>
    count > 0 && element("p", "", link(goTo(step), plural(count, `${words} step`)));
  const scope = stage === 0 ? "of all stages" : `of ${data.stages[stage].name}`;
  byId("steps-title").textContent = following ? "that change the selection" : scope;
  fill("steps",
    more(first, listed[first - 1], "earlier"),
    listed.slice(first, first + MOST_LISTED).map(entryOf),
    more(listed.length - first - MOST_LISTED, listed[first + MOST_LISTED], "later"),
    listed.length === 0 && element("p", "", "There are none."));
  bringIntoView(byId("steps"), byId("steps").querySelector("[aria-current=true]"));
}
