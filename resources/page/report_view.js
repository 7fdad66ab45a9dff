
// The report of a recording: see core/pages/recording_page.cpp. `go` opens another view.

function exceptionSection({files}, {type, message, frames}) {
  return [
    element("h2", "", "The exception that ended it"),
    element("p", "", element("strong", "", type), message && `: ${message}`),
    frames.map((site) => quotedLine(files, site)),
  ];
}

function findingsSection({files, report: {findings}}, go) {
  const actionsOf = ({conversion}) =>
    (conversion ? [link(() => go.toFinding(conversion), "See this line in the conversion")] : []);
  return [
    element("h2", "", "Findings"),
    findings.length === 0 && element("p", "", "There are none."),
    findings.map((finding) => findingCard(files, finding, actionsOf(finding))),
  ];
}

function tracesSection({report: {functions}}, go) {
  const traceOf = ({details, graph}) => element("div", "trace",
    details.map(({text, site}) => element("p", "", prose(text), site?.[2])),
    graph !== undefined && element("p", "", link(() => go.toGraph(graph), "See its graph")));
  const functionOf = ({name, site, package: library, count, calls, time, traces}) => element("details", "",
    element("summary", "", element("code", "", name), " ",
      element("small", "", site?.[2] ?? `of ${library || "a library"}`),
      `: ${plural(count, "trace")}${calls === null ? "" : ` in ${plural(calls, "call")}`}, ${time}`),
    traces.map(traceOf),
    count > traces.length && element("p", "", `The page leaves out ${plural(count - traces.length, "later trace")}.`));
  return [
    element("h2", "", "Traced functions"),
    functions.length === 0 && element("p", "", "None of your code was traced."),
    functions.map(functionOf),
  ];
}

function conversionsSection({report: {conversions}}, go) {
  const itemOf = ({name, site, steps, refusal, difference}) => {
    const title = element("code", "", name);
    return element("li", "", steps === undefined ? title : link(() => go.toSteps(steps), title), " ",
      element("small", "", site[2]),
      refusal !== undefined && element("p", "differs", `AutoGraph refused it: ${refusal}`),
      steps === undefined && element("p", "", "aglens has no steps to show for it."),
      difference && [
        element("p", "differs", "TensorFlow (+) converted it in another way than the steps show (-):"),
        element("pre", "listing", difference),
      ]);
  };
  return [
    element("h2", "", "Conversions"),
    conversions.length === 0 && element("p", "", "AutoGraph converted none of your functions."),
    element("ul", "", conversions.map(itemOf)),
  ];
}

function reportOf(data, go) {
  const {command, ending, versions, exception, notes} = data.report.summary;
  return [
    element("p", "notice", "This page holds parts of the program's code and some of its values. ",
      link(go.toContents, "See what it holds"), " before you share it."),
    element("p", "", element("code", "", command), ` ran on ${versions.join(", ")}. ${ending}`),
    notes.map((note) => element("p", "", prose(note))),
    exception && exceptionSection(data, exception),
    findingsSection(data, go),
    tracesSection(data, go),
    conversionsSection(data, go),
  ];
}
