#include "app/window/export_writing.h"

#include <QApplication>
#include <QScopeGuard>

#include "app/window/main_window.h"
#include "export/stage_folder.h"
#include "views/qt_text.h"

namespace aglens {
namespace {

bool agreesToReplace(MainWindow& window, const Diagnostic& risk) {
  QString reason = toQt(risk.message) + '.';
  reason.front() = reason.front().toUpper();
  QApplication::setOverrideCursor(Qt::ArrowCursor);
  const auto restore = qScopeGuard(QApplication::restoreOverrideCursor);
  return window.ask("Replace " + toQt(risk.file) + "?", reason, {"&Replace", "Cancel"},
                    MainWindow::DefaultAnswer::Last) == 0;
}

/// `write` gives what there is to say of the files that it has kept.
bool writeWithConsent(MainWindow& window, Destination destination,
                      const std::function<std::vector<Diagnostic>(const Destination&)>& write) {
  std::vector<Diagnostic> kept;
  try {
    kept = write(destination);
  } catch (const WouldLoseWork& refusal) {
    if (!agreesToReplace(window, refusal.diagnostic())) {
      window.showStatus("Nothing was exported");
      return false;
    }
    destination.replace = Replace::Anything;
    kept = write(destination);
  }
  QStringList notes;
  for (const Diagnostic& note : kept) notes << toQt(formatDiagnostic(note, "note"));
  if (!notes.empty()) window.showError("The export was written.\n\n" + notes.join('\n'));
  return true;
}

}  // namespace

bool writeFileWithConsent(MainWindow& window, const Destination& destination,
                          std::string_view bytes) {
  return writeWithConsent(window, destination, [bytes](const Destination& agreed) {
    const std::optional<Diagnostic> kept = writeExport(agreed, bytes);
    return kept ? std::vector{*kept} : std::vector<Diagnostic>();
  });
}

bool writeStagesWithConsent(MainWindow& window, const Destination& destination,
                            const std::vector<NamedFile>& files) {
  return writeWithConsent(window, destination, [&files](const Destination& agreed) {
    return writeStageFolder(agreed, files);
  });
}

}  // namespace aglens
