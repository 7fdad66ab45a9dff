
/** The places to stand in a conversion. A stop is {stage, step, whole}: one step, or a stage. */
class Stops {
  constructor({stages, steps}) {
    this.stages = stages;
    this.steps = steps;
    this.lastStage = stages.length - 1;
  }

  ofStage(stage) {
    return {stage, step: this.stages[stage].end, whole: true};
  }

  ofStep(step) {
    step = Math.min(step, this.steps.length);
    return step > 0 ? {stage: this.steps[step - 1][0], step, whole: false} : this.ofStage(0);
  }

  /** For a stop of the data, which may be of several steps. */
  nearest({stage, step, whole}) {
    return whole ? this.ofStage(stage) : this.ofStep(step);
  }

  stepsBefore({stage, step, whole}) {
    return whole ? this.stages[stage].begin : step - 1;
  }

  /** The stop that each button leads to, or false if there is none. */
  movesFrom(stop) {
    const {stage, step, whole} = stop;
    const nextStage = step < this.stages[stage].end ? stage : stage + 1;
    return {
      "start": stage > 0 && this.ofStage(0),
      "previous-stage": stage > 0 && this.ofStage(stage - 1),
      "previous": stage > 0 && this.ofStep(this.stepsBefore(stop)),
      "next": step < this.steps.length && this.ofStep(step + 1),
      "next-stage": nextStage <= this.lastStage && this.ofStage(nextStage),
      "end": (stage < this.lastStage || !whole) && this.ofStage(this.lastStage),
    };
  }

  inAddress(fields) {
    const stage = this.stages.findIndex(({name}) => name === fields.get("stage"));
    if (stage >= 0) return this.ofStage(stage);
    return /^\d+$/.test(fields.get("step")) ? this.ofStep(Number(fields.get("step"))) : null;
  }

  addressOf({stage, step, whole}) {
    return whole ? {stage: this.stages[stage].name} : {step};
  }
}
