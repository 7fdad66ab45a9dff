#include "app/window/launch.h"

#include <filesystem>

#include <QCommandLineParser>
#include <QFileInfo>

#include "app/usage/window_usage.h"
#include "app/window/main_window.h"
#include "app/window/recording/open_recording.h"
#include "check/project/function_search.h"
#include "pipeline/decorator_options.h"
#include "pipeline/stages.h"
#include "program/file_location.h"
#include "program/python_program.h"
#include "semantic/features.h"
#include "support/files.h"
#include "syntax/version_table.h"
#include "text/near_names.h"
#include "text/unicode.h"
#include "views/widgets/qt_text.h"

namespace aglens::window {
namespace {

constexpr int kLongestSide = 16'384;

void waitFor(const MainWindow& window) {
  processEventsUntil([&] { return !window.isBusy(); });
}

void declareUsage(QCommandLineParser& parser) {
  const usage::Usage window = usage::window();
  const QString operand = toQt(window.operand.value.name);
  parser.setApplicationDescription(toQt(window.summary + "."));
  parser.addPositionalArgument(operand, toQt(window.operand.help + "."), '[' + operand + "]...");
  for (const usage::Flag& flag : window.flags) {
    QStringList names;
    for (const std::string& name : flag.names)
      names << toQt(name.substr(name.find_first_not_of('-')));
    parser.addOption({names, toQt(flag.fullHelp()), toQt(flag.value.name)});
  }
}

int launchNumber(const QString& text, const char* flag, int least, int most) {
  bool valid = false;
  const int number = text.toInt(&valid);
  if (valid && number >= least && number <= most) return number;
  throw InputError({"'" + text.toStdString() + "' is not a valid number for " + flag});
}

Stop launchStop(const Launch& launch, const Document& document) {
  const std::string& path = document.source()->path();
  if (!document.trace()) throw InputError({"there is no function to step through", path});
  const Trace& trace = *document.trace();
  if (launch.step) {
    const int last = trace::stepCount(trace);
    if (*launch.step <= last) return trace::stopAtStep(trace, *launch.step);
    throw InputError(
        {"no step " + std::to_string(*launch.step) + "; the last is " + std::to_string(last),
         path});
  }
  const std::string name = launch.stage.toStdString();
  if (const auto stage = trace::stageNamed(trace, name)) return trace::stopAtStage(trace, *stage);
  if (const syntax::FunctionEntry* function = program::functionOf(document.shown())) {
    // A real stage that a refusal has cut off leaves the window on the refusal.
    const Options options = pipeline::withDecoratorFeatures(*program::moduleOf(document.program()),
                                                            *function, document.options());
    return trace::stopAtStage(trace, static_cast<int>(pipeline::stageIndex(name, options)));
  }
  std::vector<std::string> names;
  for (const StageInfo& each : trace.stages()) names.push_back(each.name);
  throw InputError({text::unknownName("stage", name, names), path});
}

void openCopyOf(const std::string& path, MainWindow& window) {
  const QString name =
      toQt(text::escapeControlsInLine(std::filesystem::path(path).filename().string()));
  if (window.files().openText(name, support::readFile(path))) {
    window.messages().showStatus(
        "The file's path is not UTF-8, so this is a copy, and Save asks where to put it.");
  }
}

/// The file of a folder that --function asks for, or nothing.
std::string fileToStepThrough(const Launch& launch, const std::string& path) {
  if (!QFileInfo(toQt(path)).isDir()) return {};
  if (!launch.function.isEmpty())
    return check::fileWithFunction(path, launch.function.toStdString());
  if (!launch.stage.isEmpty() || launch.step)
    throw InputError({"with a folder, --stage and --step need --function", path});
  return {};
}

/// The tab that an operand has opened, and where to go in it.
struct Arrival {
  TabId tab = 0;
  QString path;
  std::optional<program::Target> target;
};

/// Nothing if it opened no file of its own, as a folder does not.
std::optional<Arrival> openOperand(const std::string& operand, MainWindow& window) {
  const auto [path, location] = program::readFileLocation(operand);
  Files& files = window.files();
  const TabId before = files.currentTab();
  const bool isUtf8 = text::findInvalidUtf8(path) == std::string::npos;
  if (isUtf8) {
    files.openOrThrow(toQt(path));
  } else {
    openCopyOf(path, window);
  }
  const bool isShown = files.current().isAt(toQt(path)) ||
                       ((path == "-" || !isUtf8) && files.currentTab() != before);
  if (location && !isShown)
    throw InputError({"only Python, a notebook or an op list can be opened at a line", path});
  if (!isShown && files.currentTab() == before) return std::nullopt;
  if (!location) return Arrival{files.currentTab(), files.path()};
  return Arrival{files.currentTab(), files.path(),
                 program::targetAt(*window.document().source(), *location)};
}

std::vector<Arrival> openOperands(const Launch& launch, MainWindow& window) {
  std::vector<std::string> operands = launch.operands;
  const std::string inFolder = fileToStepThrough(launch, operands.front());
  if (!inFolder.empty()) operands.insert(operands.begin() + 1, inFolder);
  std::vector<Arrival> arrivals;
  for (const std::string& operand : operands) {
    std::optional<Arrival> arrival = openOperand(operand, window);
    if (!arrival) continue;
    // A lesson would give way to the next operand.
    if (operands.size() > 1) window.files().setTenure(arrival->tab, Tenure::Kept);
    arrivals.push_back(std::move(*arrival));
  }
  if (!arrivals.empty()) window.files().show(arrivals.front().tab);
  return arrivals;
}

// Edits that were restored after a crash may have taken its tab's place.
bool showArrival(const Arrival& arrival, Files& files) {
  return files.show(arrival.tab) || files.show(files.tabAt(arrival.path));
}

/// The window must be on show, so that each line can be scrolled into view.
void visitLines(const std::vector<Arrival>& arrivals, MainWindow& window) {
  for (const Arrival& arrival : arrivals) {
    if (!arrival.target || !showArrival(arrival, window.files())) continue;
    window.document().navigate(*arrival.target);
    waitFor(window);
  }
}

}  // namespace

Launch readLaunch(const QStringList& arguments) {
  QCommandLineParser parser;
  declareUsage(parser);
  if (!parser.parse(arguments))
    throw InputError({parser.errorText().toStdString() + " (see --help)"});
  if (parser.isSet("help")) parser.showHelp();
  if (parser.isSet("version")) parser.showVersion();
  if (parser.isSet("stage") && parser.isSet("step")) {
    throw InputError({"give --stage or --step, and not both"});
  }

  Launch launch{.function = parser.value("function"),
                .stage = parser.value("stage"),
                .commands = parser.values("command"),
                .screenshot = parser.value("screenshot")};
  for (const QString& operand : parser.positionalArguments())
    launch.operands.push_back(operand.toStdString());
  if (parser.isSet("step")) launch.step = launchNumber(parser.value("step"), "--step", 0, INT_MAX);
  if (parser.isSet("size")) {
    const QString size = parser.value("size");
    launch.size = {launchNumber(size.section('x', 0, 0), "--size", 1, kLongestSide),
                   launchNumber(size.section('x', 1), "--size", 1, kLongestSide)};
  }
  for (const QString& name : parser.values("feature")) {
    launch.options.features.insert(semantic::featureNamed(name.toStdString()));
  }
  launch.options.recursive = !parser.isSet("no-recursive");
  launch.options.guardSideEffects = parser.isSet("guard-side-effects");
  for (const syntax::Product* product : syntax::kProducts) {
    for (const QString& text : parser.values(toQt(product->flag.substr(2))))
      launch.options.versions.*product->version =
          syntax::versionNamed(*product, text.toStdString());
  }
  return launch;
}

void applyLaunch(const Launch& launch, MainWindow& window) {
  Document& document = window.document();
  const bool hasTarget = !launch.function.isEmpty() || !launch.stage.isEmpty() || launch.step;
  if (launch.size.isValid()) window.resize(launch.size);
  document.setOptions(launch.options);
  std::vector<Arrival> arrivals;
  if (!launch.operands.empty()) {
    arrivals = openOperands(launch, window);
    if (!launch.function.isEmpty()) window.recording().goToFunction(launch.function.toStdString());
  } else if (hasTarget || !launch.screenshot.isEmpty()) {
    window.files().openExample("budget.py");
  } else {
    window.startWithoutFile();
  }
  // A step's number must not depend on what inference makes of the file.
  if (hasTarget) document.keepEntry();
  const Arrival first{window.files().currentTab(), window.files().path()};
  window.show();
  waitFor(window);
  visitLines(arrivals, window);
  const auto hasLine = [](const Arrival& arrival) { return arrival.target.has_value(); };
  if (hasTarget || std::ranges::any_of(arrivals, hasLine)) showArrival(first, window.files());
  waitFor(window);
  if (document.program() && !launch.function.isEmpty()) {
    document.chooseEntry(document.program()->entryNamed(launch.function.toStdString()));
    waitFor(window);
  }
  if (document.program() && (!launch.stage.isEmpty() || launch.step))
    document.goTo(launchStop(launch, document));
  for (const QString& command : launch.commands) {
    // A command such as "Next finding" must not be put off until after those that follow it.
    processEventsUntil([&] { return !window.isFillingPanes(); });
    window.commands().runNamed(command);
    waitFor(window);
  }
}

}  // namespace aglens::window
