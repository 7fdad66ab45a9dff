#include "app/window/ops/op_commands.h"

#include <QFileDialog>
#include <QProcess>

#include "support/files.h"
#include "views/widgets/qt_text.h"

namespace aglens::window {

OpCommands::OpCommands(Document& document, Files& files, Comparisons& comparisons,
                       Exporter& exporter, Commands& commands, Messages& messages)
    : document_(document), files_(files), exporter_(exporter), messages_(messages) {
  files.addReader([this](const QString& path, const std::string& bytes) -> std::optional<Contents> {
    if (!path.endsWith(".pbtxt") && !path.endsWith(".pb")) return std::nullopt;
    const auto ops = opgen::OpFile::fromBytes(path.toStdString(), bytes);
    return Contents{SourceFile::fromText(ops->path(), ops->text()),
                    program::opKind(ops, settings_)};
  });
  // The options may have changed while the op list was in the background.
  document.follow(&commands, Change::Opened, [this] {
    if (file()) document_.setKind(program::opKind(file(), settings_));
  });
  bindOptions(commands);
  const Behaviour exportWrappers{.run = [this] { exportModule(); }, .only = &program::kOpList};
  commands.bind("file.export-wrappers", exportWrappers);
  commands.bind("export.wrappers", exportWrappers);
  const auto compareDialects = [this, &comparisons] {
    opgen::Settings other = settings_;
    other.dialect = opgen::kDialects[settings_.dialect == opgen::kDialects[0] ? 1 : 0];
    comparisons.compareWith(std::string(dialectName(other.dialect)), document_.source(),
                            program::opKind(file(), other), {});
  };
  commands.bind("compare.with-other-dialect", {.run = compareDialects, .only = &program::kOpList});
}

void OpCommands::bindOptions(Commands& commands) {
  commands.bindList("options.dialect", [this] {
    std::vector<ListItem> items;
    if (!file()) return items;
    for (const opgen::Dialect dialect : opgen::kDialects) {
      const QString name = toQt(dialectName(dialect));
      const auto choose = [this, dialect] {
        change([=](auto& settings) { settings.dialect = dialect; });
      };
      items.push_back({name, "Dialect " + name, choose, settings_.dialect == dialect});
    }
    return items;
  });
  const auto bindEdit = [&](CommandId id, const std::function<void(opgen::Settings&)>& edit,
                            std::function<bool()> isOn) {
    commands.bind(id, {.run = [this, edit] { change(edit); },
                       .isOn = std::move(isOn),
                       .only = &program::kOpList});
  };
  bindEdit(
      "options.hide-op",
      [this](auto& settings) {
        if (std::erase(settings.hidden, shownOp()) == 0) settings.hidden.push_back(shownOp());
      },
      [this] { return std::ranges::count(settings_.hidden, shownOp()) > 0; });
  bindEdit(
      "options.require-shapes",
      [](auto& settings) { settings.requireShapes = !settings.requireShapes; },
      [this] { return settings_.requireShapes; });
  bindEdit(
      "options.drop-api-defs", [](auto& settings) { settings.apiDefs.clear(); }, nullptr);
  commands.bind("options.apply-api-defs",
                {.run = [this] { addApiDefs(); }, .only = &program::kOpList});
}

void OpCommands::change(const std::function<void(opgen::Settings&)>& edit) {
  edit(settings_);
  document_.setKind(program::opKind(file(), settings_));
}

std::string OpCommands::shownOp() const {
  return document_.entry() < 0 ? std::string() : document_.shown().get()->name;
}

void OpCommands::addApiDefs() {
  const TabId tab = files_.currentTab();
  const QStringList paths =
      QFileDialog::getOpenFileNames(messages_.dialogParent(), "Apply ApiDef files", files_.folder(),
                                    "ApiDefs (*.pbtxt);;All files (*)");
  if (paths.empty()) return;
  if (!files_.show(tab) || !file())
    return messages_.showError("No ApiDef file was applied, since the op list is no longer open.");
  opgen::Settings tried = settings_;
  for (const QString& path : paths)
    tried.apiDefs.push_back({path.toStdString(), support::readFile(path.toStdString())});
  const opgen::Survey survey = file()->survey(tried);
  for (const Diagnostic& error : survey.problems.errors) {
    if (paths.contains(toQt(error.file))) throw InputError(error);
  }
  change([&](opgen::Settings& settings) { settings = tried; });
  messages_.showStatus("Applied " + paths.join(", "));
}

void OpCommands::exportModule() {
  const QString name = "gen_" + QFileInfo(toQt(file()->path())).completeBaseName() + ".py";
  // Before the dialog, during which a recording that ends can bring another tab forward.
  const std::string input = files_.path().toStdString();
  const auto make = [ops = file(), source = document_.source(),
                     settings = settings_](const Tasks::Progress& /*progress*/) {
    opgen::Module module = ops->withText(source->text())->generate(settings);
    ExportProduct product{std::move(module.python)};
    if (!module.problems.errors.empty()) {
      product.warning = "The module leaves out the ops that have errors. The first is:\n" +
                        toQt(text::formatDiagnostic(module.problems.errors.front()));
    }
    return product;
  };
  const QString path = QFileDialog::getSaveFileName(messages_.dialogParent(), "Export the wrappers",
                                                    files_.folder() + '/' + name);
  if (!path.isEmpty()) exporter_.toDisk(make, {path.toStdString(), input});
}

bool openInstalledOps(const QString& python, Files& files, Messages& messages) {
  QProgressDialog progress("Asking the installed TensorFlow for its ops…", "Cancel", 0, 0,
                           messages.dialogParent());
  QProcess process;
  QObject::connect(&process, &QProcess::finished, &progress, &QDialog::accept);
  // `python -c` imports from the working folder first, and nothing there is to run.
  process.setWorkingDirectory(QDir::rootPath());
  process.start(python, {"-c", toQt(opgen::registryScript())}, QIODevice::ReadOnly);
  if (process.waitForStarted() && progress.exec() != QDialog::Accepted) {
    process.kill();
    process.waitForFinished();
  } else if (process.error() == QProcess::UnknownError && process.exitCode() == 0) {
    return files.openText("tensorflow_ops.pb", process.readAllStandardOutput().toStdString());
  } else {
    const QString cause = QString(process.readAllStandardError()).trimmed().section('\n', -1);
    messages.showError(python + " could not list TensorFlow's ops: " +
                       (cause.isEmpty() ? process.errorString() : cause) +
                       "\n\nStart aglens in an environment that has TensorFlow.");
  }
  return false;
}

}  // namespace aglens::window
