#include "app/window/graph/graph_commands.h"

#include <QBuffer>
#include <QFileDialog>
#include <QPainter>
#include <QSvgGenerator>

#include "app/window/export/pictures.h"
#include "app/window/ops/op_commands.h"
#include "export/checksum.h"
#include "graph/grouping.h"
#include "recording/trace_search.h"
#include "recording/wording.h"
#include "views/graph/op_drawing.h"
#include "views/widgets/qt_text.h"

namespace aglens::window {
namespace {

/// At this resolution, a pixel of a font is a unit of the picture.
constexpr int kSvgDotsPerInch = 72;

std::string opDrawingAsSvg(const OpDrawing& drawing, const OpEmphasis& emphasis) {
  QBuffer bytes;
  QSvgGenerator svg;
  svg.setOutputDevice(&bytes);
  svg.setResolution(kSvgDotsPerInch);
  svg.setSize(drawing.bounds.size().toSize());
  svg.setViewBox(drawing.bounds);
  // Qt 6.4 writes these two without escaping them.
  svg.setTitle(toQt((*drawing.boxes)[0].title).toHtmlEscaped());
  svg.setDescription("The graph of a trace");
  QPainter painter(&svg);
  painter.fillRect(drawing.bounds, drawing.style.color(Color::Paper));
  drawing.paint(painter, drawing.bounds, emphasis);
  painter.end();
  return withoutLigatures(bytes.data().toStdString());
}

}  // namespace

GraphCommands::GraphCommands(GraphPane& pane, OpenRecording& recording, Document& document,
                             Files& files, Workspace& workspace, Settings& settings,
                             Exporter& exporter, Commands& commands, Messages& messages)
    : pane_(pane),
      recording_(recording),
      document_(document),
      files_(files),
      workspace_(workspace),
      settings_(settings),
      exporter_(exporter),
      messages_(messages) {
  bindView(commands);
  bindExports(commands);
  pane.addMenu("Compare ▾", "Compare with another trace",
               commands.action("compare.with-trace")->menu());
  pane.addMenu("Show ▾", "How the graph is shown", commands.action("program.graph")->menu());
  connect(&pane, &GraphPane::stateChanged, &commands, &Commands::refresh);
  connect(&pane, &GraphPane::wrapperAsked, this, &GraphCommands::showWrapper);
}

void GraphCommands::bindView(Commands& commands) {
  commands.bind("view.show.graph", {[this] { workspace_.reveal(PaneId::Graph); },
                                    [this] { return recording_.recorded() != nullptr; }});
  const auto bind = [&](CommandId id, std::function<void()> run, std::function<bool()> isOn = {}) {
    const auto inSight = [this, run = std::move(run), &commands] {
      workspace_.bringIntoSight(&pane_);
      pane_.whenGrouped(run);
      commands.refresh();
    };
    commands.bind(
        id, {inSight, [this] { return pane_.traceWithGraph().has_value(); }, std::move(isOn)});
  };
  OpGraphView& view = pane_.view();
  bind("program.graph.find", [this] { pane_.startSearch(); });
  bind("program.graph.open-all", [&view] { view.setOpen(0, true, true); });
  bind("program.graph.close-all", [&view] { view.setOpen(0, false, true); });
  bind("program.graph.fit", [&view] { view.fitWhole(); });
  bind(
      "program.graph.unfold", [this] { pane_.setUnfolded(!pane_.isUnfolded()); },
      [this] { return pane_.isUnfolded(); });
  bind(
      "program.graph.tree", [&view] { view.setPrefersTree(!view.prefersTree()); },
      [&view] { return view.prefersTree(); });
  commands.bindList(
      "compare.with-trace", [this] { return comparisonItems(); }, "No other trace has a graph");
}

std::vector<ListItem> GraphCommands::comparisonItems() const {
  std::vector<ListItem> items;
  const std::optional<size_t> shown = pane_.traceWithGraph();
  if (!shown) return items;
  const program::RecordedRun& recorded = *recording_.recorded();
  for (const size_t trace :
       recording::tracesOf(recorded.run, recorded.run.traces[*shown].function)) {
    if (trace == shown || !recorded.run.traces[trace].graph) continue;
    const bool isOn = pane_.comparedTrace() == trace;
    const auto toggle = [this, trace, isOn] {
      workspace_.bringIntoSight(&pane_);
      pane_.compareWith(isOn ? std::nullopt : std::optional(trace));
    };
    const QString number = QString::number(recorded.traceNumbers[trace]);
    items.push_back({number, "Trace " + number, toggle, isOn,
                     toQt(recording::labelOf(recorded.reasons[trace]))});
  }
  return items;
}

void GraphCommands::bindExports(Commands& commands) {
  const auto bind = [&](CommandId toDisk, CommandId toClipboard, const QString& suffix) {
    const auto hasGraph = [this] { return pane_.traceWithGraph().has_value(); };
    commands.bind(toDisk, {[this, suffix] { exportPicture(suffix); }, hasGraph});
    commands.bind(
        toClipboard,
        {[this, suffix] { exporter_.toClipboard(pictureMaker(suffix), suffix); }, hasGraph});
  };
  bind("export.ops-svg", "export.copy.ops-svg", ".svg");
  bind("export.ops-png", "export.copy.ops-png", ".png");
}

ExportMaker GraphCommands::pictureMaker(const QString& suffix) const {
  return [recorded = recording_.recorded(), trace = pane_.traceWithGraph().value_or(0),
          compared = pane_.comparedTrace(), shown = pane_.view().boxes(),
          opening = pane_.view().opening(),
          style = OpStyle::ofTheme(pane_.comparedTrace().has_value()),
          noise = pane_.isUnfolded() ? graph::Noise::Shown : graph::Noise::Folded,
          isPng = suffix == ".png"](const Tasks::Progress& progress) -> ExportProduct {
    const BoxesPointer boxes =
        shown ? shown
              : std::make_shared<graph::Boxes>(graph::groupOps(recorded->run, trace, noise));
    OpEmphasis emphasis;
    if (compared)
      emphasis.marks = graph::compareTraces(recorded->run, trace, *compared).marksOf(*boxes);
    const std::string svg = opDrawingAsSvg(
        layOutOps(boxes, shown ? opening : graph::Opening(*boxes), style, progress.isCancelled),
        emphasis);
    return {isPng ? exporting::withChecksum(svgAsPng(svg), exporting::FileSyntax::Png)
                  : exporting::withChecksum(svg, exporting::FileSyntax::Markup)};
  };
}

void GraphCommands::exportPicture(const QString& suffix) {
  // Before the dialog, during which a recording that ends can replace this one.
  const ExportMaker maker = pictureMaker(suffix);
  const program::RecordedRunPointer recorded = recording_.recorded();
  const recording::Trace& trace = recorded->run.traces[pane_.traceWithGraph().value_or(0)];
  const QString name = toQt(recorded->run.functions[trace.function].name).remove('/');
  const QString path = QFileDialog::getSaveFileName(
      messages_.dialogParent(), "Export the graph",
      QFileInfo(toQt(recorded->path)).dir().filePath(name + ".graph" + suffix));
  if (!path.isEmpty()) exporter_.toDisk(maker, {path.toStdString(), recorded->path});
}

void GraphCommands::showWrapper(const QString& type) {
  if (!opsTab_ || !files_.show(*opsTab_)) {
    if (!openInstalledOps(toQt(settings_.interpreter()), files_, messages_)) return;
    opsTab_ = files_.currentTab();
  }
  workspace_.reveal(PaneId::Converted);
  const auto atEnd = [](const Trace& steps) { return trace::lastStop(steps); };
  document_.navigate({.name = type.toStdString(), .spot = atEnd}, [this, type](const Diagnostic&) {
    messages_.showError("The installed TensorFlow has no wrapper for the op " + type + '.');
  });
}

}  // namespace aglens::window
