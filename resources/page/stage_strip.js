
// The stages and the timeline above the code. `stepper` is the one of stepper.js.

function makeStageStrip(stepper) {
  const MOST_SEPARATE_TICKS = 150;
  const {data: {stages, steps, refusal}, stops} = stepper;
  const goToStage = (stage) => () => stepper.goTo(stops.ofStage(stage));
  const chips = stages.map((info, stage) => {
    const count = info.end - info.begin;
    const chip = button(stage > 0 && count === 0 ? "idle" : "", goToStage(stage), info.name,
      count > 0 && element("small", "", String(count)));
    chip.title = plural(count, "step");
    return inStageColor(chip, info);
  });
  fill("stages", chips, refusal && button("refused", goToStage(stops.lastStage), "refused"));
  fill("timeline", steps.map(([stage], index) => {
    const tick = inStageColor(element("div"), stages[stage]);
    tick.title = `Step ${index + 1}, in ${stages[stage].name}`;
    tick.addEventListener("click", () => stepper.goTo(stops.ofStep(index + 1)));
    return tick;
  }));
  byId("timeline").classList.toggle("dense", steps.length > MOST_SEPARATE_TICKS);
}

function showPosition({data, stop, stops}) {
  const {name, begin, end} = data.stages[stop.stage];
  const progress = (step) => (end > begin ? `${name}, ${step - begin} of ${end - begin} done` : name);
  byId("before-title").textContent = progress(stops.stepsBefore(stop));
  byId("after-title").textContent = progress(stop.step);
  byId("position").textContent = `step ${stop.step} of ${data.steps.length}`;
  for (const [id, target] of Object.entries(stops.movesFrom(stop))) byId(id).disabled = !target;
  const strip = byId("stages");
  [...strip.children].forEach((chip, stage) => chip.setAttribute("aria-current", stage === stop.stage));
  const chip = strip.children[stop.stage];
  strip.scrollLeft = chip.offsetLeft - (strip.clientWidth - chip.offsetWidth) / 2;
  [...byId("timeline").children].forEach((tick, index) => {
    tick.classList.toggle("done", index < stop.step);
    tick.classList.toggle("current", index + 1 === stop.step);
  });
}
