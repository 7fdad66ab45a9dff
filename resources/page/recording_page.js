
// The page of a recording.

const {report, files, steps} = pageData;
const stepper = new Stepper();
const graphView = new GraphView();
const conversionChoice = withAttributes(
  element("select", "", report.conversions.filter((each) => each.steps !== undefined)
    .map(({name, site}) => element("option", "", `${name} (${site[2]})`))),
  {"id": "conversion-choice", "aria-label": "Function"});

function showView(name, fields = {}) {
  const views = {report: byId("report"), steps: stepper.view, graph: graphView.view, contents: byId("contents")};
  for (const [each, view] of Object.entries(views)) view.hidden = each !== name;
  showTabs("tabs", [
    ["report", "Report"],
    steps.length > 0 && ["steps", "Conversions"],
    report.graphs.length > 0 && ["graph", "Graphs"],
    ["contents", "What it holds"],
  ], name, (chosen) => openView(chosen));
  Address.write({view: name, ...fields});
  scrollTo(0, 0);
}

function noteStop(stop) {
  Address.write({view: "steps", function: conversionChoice.selectedIndex + 1, ...stepper.stops.addressOf(stop)});
}

const go = {
  toContents: () => showView("contents"),

  toSteps(index, stopOf = (stops) => stops.ofStage(0)) {
    showView("steps");
    conversionChoice.selectedIndex = index;
    stepper.open(steps[index], stopOf);
    noteStop(stepper.stop);
  },

  toFinding({index, line, stage, step}) {
    go.toSteps(index, (stops) => (step > 0
      ? stops.ofStep(step)
      : stops.inAddress(new Map([["stage", stage]])) ?? stops.ofStage(stops.lastStage)));
    if (!step) stepper.chooseLine(line);
  },

  toGraph(index) {
    showView("graph", {graph: index + 1});
    graphView.open({files, graphs: report.graphs}, index);
  },
};

/** Without `fields` from the address, a view opens where the reader left it. */
function openView(name, fields = new Map()) {
  const indexIn = (list, key, select) =>
    (list[fields.get(key) - 1] ? fields.get(key) - 1 : Math.max(select.selectedIndex, 0));
  if (name === "steps" && steps.length > 0) {
    const index = indexIn(steps, "function", conversionChoice);
    go.toSteps(index, (stops) =>
      stops.inAddress(fields) ?? (stepper.stop && fields.size === 0 ? stepper.stop : stops.ofStage(0)));
  } else if (name === "graph" && report.graphs.length > 0) {
    go.toGraph(indexIn(report.graphs, "graph", byId("graph-choice")));
  } else {
    showView(name === "contents" ? name : "report");
  }
}

document.body.prepend(byId("top"));
byId("top").append(themeButton());
fill("title", document.title);
byId("function-name").hidden = true;
byId("function-name").after(conversionChoice);
conversionChoice.addEventListener("change", () => go.toSteps(conversionChoice.selectedIndex));
stepper.onMoved = noteStop;
graphView.onPicked = (index) => Address.write({view: "graph", graph: index + 1});
fill("report-text", reportOf(pageData, go));
fill("contents-text", contentsOf(pageData));
const openAddress = (fields) => openView(fields.get("view"), fields);
Address.follow(openAddress);
openAddress(Address.read());
