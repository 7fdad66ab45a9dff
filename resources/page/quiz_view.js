
function gradeOf({options, grades}, ticked) {
  const missed = options.filter(({holds}, index) => holds && !ticked[index]).length;
  const wrong = options.filter(({holds}, index) => !holds && ticked[index]).length;
  return {isRight: missed + wrong === 0, words: grades[missed][wrong]};
}

function optionLabel({isCode}, {label}) {
  return element(isCode ? "code" : "span", "", label);
}

/** `onAnswered` hears which options are ticked. */
function openQuestion(question, onAnswered) {
  const {options, picksOne} = question;
  const inputs = options.map(() =>
    withAttributes(element("input"), {type: picksOne ? "radio" : "checkbox", name: "answer"}));
  const check = button("plain primary check", () => onAnswered(inputs.map(({checked}) => checked)), "Check");
  check.disabled = picksOne;
  const card = element("fieldset", "card question",
    element("small", "", picksOne ? "Pick one." : "Tick all that apply."),
    options.map((option, index) => element("label", "option", inputs[index], optionLabel(question, option))),
    check);
  card.addEventListener("change", () => (check.disabled = false));
  return card;
}

/** Every option with its reason. `actions` are elements that lead on. */
function answeredQuestion(question, ticked, actions) {
  const {isRight, words} = gradeOf(question, ticked);
  const optionOf = (option, index) => {
    const isMistake = option.holds !== ticked[index];
    const verdict = isMistake ? (option.holds ? "You missed this." : "You picked this.") : "";
    return element("div", `option ${isMistake ? "mistake" : ""}`,
      element("span", option.holds ? "holds" : "fails", option.holds ? "✓" : "✗"),
      element("div", "", optionLabel(question, option),
        element("div", "reason", verdict && element("strong", "", `${verdict} `), prose(option.why))));
  };
  return element("div", "card question",
    withAttributes(element("p", `grade ${isRight ? "right" : "wrong"}`, words), {role: "status", tabindex: -1}),
    question.options.map(optionOf), element("p", "actions", actions));
}
