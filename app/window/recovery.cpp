// Keeps unsaved edits in a file of their own, and offers them at the next start after a crash.

#include <QDir>
#include <QLockFile>
#include <QTimer>
#include <QUuid>

#include "app/window/features.h"
#include "app/window/files.h"
#include "app/window/main_window.h"
#include "app/window/unsaved_edits.h"

namespace aglens {
namespace {

constexpr int kRecoveryMilliseconds = 400;

/// What restoring would mean, given the file as it is now.
QString explainRestoring(const UnsavedEdits& edits) {
  QString promise = "Restoring them does not change the file until you save.";
  if (edits.path.isEmpty()) return promise;
  const DiskState disk = DiskState::at(edits.path);
  if (disk.kind == DiskState::Kind::Missing) {
    return edits.path + " has since been deleted or moved, so they may be its only copy.";
  }
  if (!edits.base) {
    return "aglens cannot tell whether " + edits.path + " has changed since then. " + promise;
  }
  if (disk.kind == DiskState::Kind::Unreadable) return edits.path + " cannot be read. " + promise;
  return disk.holds(*edits.base) ? promise : edits.path + " has changed since then. " + promise;
}

class Recovery : public QObject {
 public:
  explicit Recovery(MainWindow& window)
      : Recovery(window, window.stateFolder() + "/recovery/" +
                             QUuid::createUuid().toString(QUuid::Id128) + ".json") {}

 private:
  Recovery(MainWindow& window, const QString& path)
      : QObject(&window),
        window_(window),
        folder_(QFileInfo(path).dir()),
        file_(path),
        lock_(path + ".lock") {
    timer_.setSingleShot(true);
    timer_.setInterval(kRecoveryMilliseconds);
    connect(&timer_, &QTimer::timeout, this, &Recovery::store);
    connect(&window.files(), &Files::stateChanged, this, [this] {
      if (!timer_.isActive()) timer_.start();
    });
    connect(&window, &MainWindow::closing, this, [this] {
      timer_.stop();
      file_.remove();
    });
    QTimer::singleShot(0, this, &Recovery::offerOrphans);
  }

  bool store() {
    if (!window_.files().isModified()) {
      file_.remove();
      return true;
    }
    folder_.mkpath(".");
    QFile::setPermissions(folder_.path(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    if (!lock_.isLocked()) lock_.tryLock();
    try {
      file_.write(window_.files().unsavedEdits());
      return true;
    } catch (const InputError& error) {
      window_.showStatus(QString("Unsaved edits would not survive a crash: ") + error.what());
      return false;
    }
  }

  /// A file whose lock can be taken belongs to no window that is still running.
  void offerOrphans() {
    for (const QFileInfo& file : folder_.entryInfoList({"*.json"}, QDir::Files, QDir::Time)) {
      QLockFile lock(file.filePath() + ".lock");
      lock.setStaleLockTime(0);
      // A lock that names another host, as each run of a container does, never looks stale.
      // Removing one fails while its owner is alive.
      const bool isOrphan = lock.tryLock() || (lock.removeStaleLockFile() && lock.tryLock());
      if (isOrphan && QFile::exists(file.filePath()) && offer(UnsavedEditsFile(file.filePath())))
        return;
    }
  }

  /// Gives true if the edits were restored.
  bool offer(UnsavedEditsFile file) {
    try {
      const UnsavedEdits edits = file.read();
      const int answer =
          window_.ask("aglens ended with unsaved edits to " + edits.name + ".",
                      explainRestoring(edits), {"&Restore", "&Discard", "Decide &later"});
      const bool restored = answer == 0 && window_.files().restore(edits);
      if (answer == 1 || (restored && store())) file.remove();
      return restored;
    } catch (const InputError& error) {
      window_.showError(error.what());
      return false;
    }
  }

  MainWindow& window_;
  QDir folder_;
  UnsavedEditsFile file_;
  QLockFile lock_;
  QTimer timer_;
};

}  // namespace

void installRecovery(MainWindow& window) {
  new Recovery(window);
}

}  // namespace aglens
