#include "app/window/recording/record_commands.h"

#include <QDir>

#include "app/window/recording/detail_fields.h"
#include "app/window/recording/record_dialog.h"
#include "recording/block.h"
#include "views/widgets/qt_text.h"

namespace aglens::window {
namespace {

/// Running the command again would not repeat the calls of Run, or a block.
bool isOfWholeProgram(const recording::Recording& run) {
  return run.calls.empty() && recording::blockOf(run) == nullptr;
}

QVariantMap storedRecordRequest(const run::RecordRequest& request) {
  QStringList command;
  for (const std::string& word : request.command) command << toQt(word);
  return {{"command", command},
          {"folder", toQt(request.folder)},
          {"python", toQt(request.python)},
          {"output", toQt(request.output)},
          {"compare", request.compare},
          {"detail", storedDetail(request.detail)}};
}

run::RecordRequest restoredRecordRequest(const QVariantMap& stored) {
  run::RecordRequest request{.python = stored["python"].toString().toStdString(),
                             .folder = stored["folder"].toString().toStdString(),
                             .output = stored["output"].toString().toStdString(),
                             .compare = stored["compare"].toBool()};
  request.detail = restoredDetail(stored["detail"].toList());
  for (const QString& word : stored["command"].toStringList())
    request.command.push_back(word.toStdString());
  return request;
}

}  // namespace

RecordCommands::RecordCommands(OpenRecording& recording, Files& files, Settings& settings,
                               Workspace& workspace, Commands& commands, Messages& messages,
                               Views views)
    : recording_(recording),
      files_(files),
      settings_(settings),
      workspace_(workspace),
      messages_(messages),
      views_(views) {
  const auto isOpen = [this] { return recording_.recorded() != nullptr; };
  const auto isOfProgram = [=, this] {
    return isOpen() && isOfWholeProgram(recording_.recorded()->run);
  };
  const auto isRunning = [this] { return views_.output.isRunning(); };
  commands.bind("program.record", {[this] { record(false); }, std::not_fn(isRunning)});
  commands.bind("program.record-again",
                {[this] { record(true); }, [=] { return isOfProgram() && !isRunning(); }});
  commands.bind("program.stop", {[this] { views_.output.stop(); }, isRunning});
  commands.bind("program.show", {[this] { workspace_.reveal(&views_.program); }, isOpen});
  commands.bind("program.generated-code",
                {[this] { workspace_.reveal(&views_.generatedCode); }, isOpen});
  commands.bind("program.output",
                {[this] { workspace_.reveal(&views_.output); }, [this] { return hasOutput_; }});
  commands.bind("program.close", {[this] { recording_.close(); }, isOpen});

  workspace.addPane(PaneId::TensorFlowCode, &views_.generatedCode);
  workspace.addPane(PaneId::Output, &views_.output);
  showTabs();
  connect(&recording, &OpenRecording::replaced, this, [this] {
    showTabs();
    // Without findings, what the program has just printed is more likely to explain its end.
    if (recording_.recorded() &&
        (!recording_.recorded()->findings.empty() || !views_.output.isVisible()))
      workspace_.bringIntoSight(&views_.findings);
  });
  connect(&recording, &OpenRecording::replaced, &commands, &Commands::refresh);
  connect(&views_.output, &OutputPane::runningChanged, &commands, &Commands::refresh);
  connect(&views_.output, &OutputPane::recorded, this,
          [this](const QString& path) { recording_.open(path); });
  connect(&views_.output, &OutputPane::failed, this,
          [this](const QString& cause) { messages_.showError("Recording failed.\n\n" + cause); });
}

void RecordCommands::showTabs() {
  workspace_.setAvailable(PaneId::TensorFlowCode, recording_.recorded() != nullptr);
  workspace_.setAvailable(PaneId::Output, hasOutput_);
}

void RecordCommands::record(bool again) {
  if (!settleEdits()) return;
  RecordDialog dialog(again && recording_.recorded() ? requestOfRecording() : requestForFile(),
                      messages_.dialogParent());
  if (dialog.exec() != QDialog::Accepted) return;
  const run::RecordRequest request = dialog.request();
  // The file on show may have nothing to do with the program that is recorded again.
  remember(request, again && !recording_.shownFile() ? QString() : files_.path());
  hasOutput_ = true;
  showTabs();
  workspace_.chooseLayout(Layout::Tracing);
  workspace_.reveal(&views_.output);
  views_.output.start(request);
}

bool RecordCommands::settleEdits() {
  QStringList names;
  for (const FileTab& tab : files_.tabs()) {
    if (tab.file->hasEdits() && !tab.file->path().isEmpty()) names << files_.nameOf(tab.id);
  }
  if (!names.empty() && !askToSave(names.join(", "), [this] { return files_.saveAll(true); }))
    return false;
  // What is left is text on show that is in no file, or whose file is gone.
  if (!files_.isModified() || (!files_.path().isEmpty() && files_.current().hasEdits()))
    return true;
  if (const auto& shown = recording_.shownFile(); shown && shown->isCopy) {
    const std::string& original = recording_.recorded()->run.files[shown->index]->path();
    return messages_.ask("Record without your edits?",
                         "They are in the recording's copy of " +
                             QFileInfo(toQt(original)).fileName() +
                             ", and the program runs the file on disk.",
                         {"Go on &without them", "Cancel"}, DefaultAnswer::Last) == 0;
  }
  return askToSave(files_.current().name(), [this] { return files_.save(); });
}

bool RecordCommands::askToSave(const QString& names, const std::function<bool()>& save) const {
  const int answer = messages_.ask("Save your edits to " + names + " first?",
                                   "The program runs from disk, so it does not see unsaved edits.",
                                   {"&Save", "Go on &without saving", "Cancel"});
  return answer == 1 || (answer == 0 && save());
}

run::RecordRequest RecordCommands::requestForFile() const {
  // A module of the recorded program is seldom a program itself.
  if (recording_.shownFile() && isOfWholeProgram(recording_.recorded()->run))
    return requestOfRecording();
  const QVariantMap stored = settings_.recordCommands.get().value(files_.path()).toMap();
  if (!stored.empty()) return restoredRecordRequest(stored);
  run::RecordRequest request{.python = settings_.interpreter(),
                             .folder = files_.folder().toStdString()};
  const QFileInfo file(files_.path());
  if (file.isFile() && !file.suffix().startsWith("pb"))
    request.command = {file.fileName().toStdString()};
  return request;
}

run::RecordRequest RecordCommands::requestOfRecording() const {
  const program::RecordedRun& recorded = *recording_.recorded();
  const recording::Recording& earlier = recorded.run;
  // It may have been made on another machine.
  const bool hasPython = !earlier.python.empty() && (!earlier.python.starts_with('/') ||
                                                     QFileInfo::exists(toQt(earlier.python)));
  const std::string folder = earlier.folder + '/';
  return {earlier.command,
          hasPython ? earlier.python : settings_.interpreter(),
          earlier.folder,
          recorded.path.starts_with(folder) ? recorded.path.substr(folder.size()) : recorded.path,
          earlier.comparison.has_value(),
          earlier.detail};
}

void RecordCommands::remember(const run::RecordRequest& request, const QString& file) {
  const QFileInfo script(QDir(toQt(request.folder)), toQt(request.command.front()));
  settings_.recordCommands.update([&](QVariantMap& byPath) {
    if (!file.isEmpty()) byPath[file] = storedRecordRequest(request);
    if (script.isFile()) byPath[script.absoluteFilePath()] = storedRecordRequest(request);
  });
}

bool RecordCommands::mayInterrupt() const {
  return !views_.output.isRunning() ||
         messages_.ask("A program is being recorded. Stop it and quit?",
                       "What has been recorded so far is kept.", {"&Stop and quit", "Cancel"},
                       DefaultAnswer::Last) == 0;
}

void RecordCommands::end() {
  views_.output.disconnect(this);
  views_.output.stop();
}

}  // namespace aglens::window
