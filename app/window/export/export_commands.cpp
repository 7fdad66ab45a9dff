#include "app/window/export/export_commands.h"

#include <QFileDialog>

#include "export/trace_file.h"
#include "program/python_program.h"
#include "support/files.h"
#include "views/widgets/qt_text.h"

namespace aglens::window {
namespace {

ExportMaker makerOfExport(const ExportChoice& choice, const ExportSubject& subject) {
  return [&choice, subject](const Tasks::Progress& progress) {
    return choice.make(subject, progress);
  };
}

}  // namespace

ExportCommands::ExportCommands(Document& document, Files& files, FlowGraphView& graph,
                               AllStagesView& allStages, Exporter& exporter, Settings& settings,
                               Commands& commands, Messages& messages)
    : document_(document),
      files_(files),
      graph_(graph),
      allStages_(allStages),
      exporter_(exporter),
      settings_(settings),
      messages_(messages) {
  for (const ExportChoice& choice : exportChoices()) {
    const auto isPossible = [&] { return choice.isPossibleFor(document); };
    const auto copy = [this, &choice] { exportToClipboard(choice); };
    commands.bind(choice.toDisk, {[this, &choice] { exportToDisk(choice); }, isPossible});
    commands.bind(choice.toClipboard, {copy, isPossible});
  }
  commands.bind("export.package", [this] { exportPackage(); });
  const auto bindTick = [&](CommandId id, Setting<bool>& setting) {
    commands.bind(id, {.run = [&setting] { setting.set(!setting.get()); },
                       .isOn = [&setting] { return setting.get(); }});
    connect(&setting, &StoredValue::changed, &commands, &Commands::refresh);
  };
  bindTick("export.readable", settings.readableModules);
  bindTick("export.with-map", settings.mapsBesideModules);
  files.addOpener([this](const QString& path) { return openTrace(path); });
  files.addReader([](const QString& path, const std::string& bytes) -> std::optional<Contents> {
    if (!exporting::isTraceFile(path.toStdString(), bytes)) return std::nullopt;
    return Contents{exporting::readTraceFile(path.toStdString(), bytes).source,
                    program::pythonKind()};
  });
  connect(&files, &Files::closed, this, [this](TabId tab) { tracePaths_.remove(tab); });
  document.follow(this, Change::Opened, [this] { followTab(); });
}

void ExportCommands::exportToDisk(const ExportChoice& choice) {
  const QString suffix = choice.suffix;
  const QString stem = suffix.endsWith(".py")
                           ? QFileInfo(toQt(document_.source()->path())).completeBaseName()
                           : toQt(document_.shown().get()->name);
  // A recording that ends while the dialog is open can bring another tab forward.
  const bool isInFile = !files_.path().isEmpty();
  const QString input = isInFile ? files_.path() : tracePaths_.value(files_.currentTab());
  const RequestPointer request = beginRequest(choice);
  QWidget* parent = messages_.dialogParent();
  const QString path =
      suffix.isEmpty()
          ? QFileDialog::getExistingDirectory(parent, "Export into a folder", files_.folder())
          : QFileDialog::getSaveFileName(parent, "Export", files_.folder() + '/' + stem + suffix);
  if (path.isEmpty()) return;
  const exporting::Destination destination{path.toStdString(), input.toStdString()};
  request->deliver = [this, &choice, destination, isInFile](ExportSubject subject) {
    if (isInFile) subject.path = destination.path;
    if (settings_.mapsBesideModules.get())
      subject.mappedName = exporting::baseName(destination.path);
    exporter_.toDisk(makerOfExport(choice, subject), destination);
  };
  finishIfSettled(*request);
}

void ExportCommands::exportToClipboard(const ExportChoice& choice) {
  const RequestPointer request = beginRequest(choice);
  request->deliver = [this, &choice](const ExportSubject& subject) {
    exporter_.toClipboard(makerOfExport(choice, subject), choice.suffix);
  };
  finishIfSettled(*request);
}

void ExportCommands::exportPackage() {
  QDir start(files_.folder());
  while (start.exists("__init__.py") && start.exists("../__init__.py") && start.cdUp()) {
  }
  QWidget* parent = messages_.dialogParent();
  const QString input =
      QFileDialog::getExistingDirectory(parent, "Choose the package to export", start.path());
  if (input.isEmpty()) return;
  const QString output = QFileDialog::getExistingDirectory(
      parent, "Export " + QDir(input).dirName() + " into a folder of its own",
      QFileInfo(input).path());
  if (output.isEmpty()) return;
  exporting::PackageRequest request{moduleSettings(), settings_.mapsBesideModules.get()};
  request.modules.selection = exporting::Selection::AsTensorFlow;
  const exporting::Destination destination{output.toStdString(), input.toStdString()};
  exporter_.toDisk(
      [destination, request](const Tasks::Progress& progress) {
        return packageProduct(destination, request, progress);
      },
      destination);
}

exporting::ModuleRequest ExportCommands::moduleSettings() const {
  return {.options = document_.options(),
          .style = settings_.readableModules.get() ? exporting::Style::Readable
                                                   : exporting::Style::Exact,
          .edited = files_.editedSources()};
}

ExportCommands::RequestPointer ExportCommands::beginRequest(const ExportChoice& choice) {
  const TabId tab = files_.currentTab();
  auto request = std::make_shared<Request>(
      Request{.choice = &choice, .tab = tab, .tabName = files_.nameOf(tab)});
  awaitConversion(request);
  return request;
}

void ExportCommands::awaitConversion(const RequestPointer& request) {
  awaitingConversion_.push_back(request);
  document_.whenReady([this, request] {
    if (std::erase(awaitingConversion_, request) == 0) return;
    if (const std::optional<Diagnostic>& error = document_.error()) {
      request->failure = "Nothing was exported.\n\n" + toQt(text::formatDiagnostic(*error));
    } else if (!request->choice->isPossibleFor(document_)) {
      request->failure = "There is nothing to export.";
    } else {
      request->subject =
          ExportSubject{.entry = document_.shown(),
                        .options = document_.options(),
                        .stop = document_.stop(),
                        .treePosition = document_.treePosition(),
                        .hidesBoilerplate = document_.arrangement().hideBoilerplate,
                        .columns = allStages_.choices(),
                        .graphFunction = graph_.isVisible() ? graph_.shownFunction() : 0,
                        .modules = moduleSettings()};
    }
    finishIfSettled(*request);
  });
}

/// The document forgets what waits for it whenever it opens a text, even the same one.
void ExportCommands::followTab() {
  for (const RequestPointer& request : std::exchange(awaitingConversion_, {})) {
    if (request->tab == files_.currentTab()) {
      awaitConversion(request);
      continue;
    }
    request->failure = "Nothing was exported, since another tab came forward before " +
                       request->tabName + " had been converted. Export again from its tab.";
    finishIfSettled(*request);
  }
}

void ExportCommands::finishIfSettled(const Request& request) {
  if (!request.deliver) return;
  if (request.subject) request.deliver(*request.subject);
  if (!request.failure.isEmpty()) messages_.showError(request.failure);
}

bool ExportCommands::openTrace(const QString& path) {
  if (!QFileInfo(path).isFile()) return false;
  const std::string bytes = support::readFile(path.toStdString());
  if (!exporting::isTraceFile(path.toStdString(), bytes)) return false;
  const exporting::SavedTrace saved = exporting::readTraceFile(path.toStdString(), bytes);
  if (!files_.openText(path, bytes)) return true;
  files_.remember(tracePaths_[files_.currentTab()] = QFileInfo(path).absoluteFilePath());
  document_.setOptions(saved.options);
  document_.navigate(
      {.name = saved.function, .spot = [saved](const Trace& trace) { return saved.stopIn(trace); }},
      [this](const Diagnostic& problem) {
        messages_.showError(toQt(text::formatDiagnostic(problem)));
      });
  return true;
}

}  // namespace aglens::window
