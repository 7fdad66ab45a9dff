// Keeps unsaved edits in a file of their own, and offers them at the next start after a crash.

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLockFile>
#include <QTimer>
#include <QUuid>

#include "app/window/features.h"
#include "app/window/files.h"
#include "app/window/main_window.h"
#include "text/files.h"
#include "views/document.h"
#include "views/qt_text.h"

namespace aglens {
namespace {

constexpr int kRecoveryVersion = 1;
constexpr int kRecoveryMilliseconds = 400;

class Recovery : public QObject {
 public:
  explicit Recovery(MainWindow& window)
      : QObject(&window),
        window_(window),
        folder_(window.stateFolder() + "/recovery"),
        path_(folder_.filePath(QUuid::createUuid().toString(QUuid::Id128) + ".json")),
        lock_(path_ + ".lock") {
    timer_.setSingleShot(true);
    timer_.setInterval(kRecoveryMilliseconds);
    connect(&timer_, &QTimer::timeout, this, &Recovery::store);
    connect(&window.files(), &Files::stateChanged, this, [this] {
      if (!timer_.isActive()) timer_.start();
    });
    connect(&window, &MainWindow::closing, this, [this] {
      timer_.stop();
      QFile::remove(path_);
    });
    QTimer::singleShot(0, this, &Recovery::offerOrphans);
  }

 private:
  bool store() {
    if (!window_.files().isModified()) {
      QFile::remove(path_);
      return true;
    }
    folder_.mkpath(".");
    QFile::setPermissions(folder_.path(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    if (!lock_.isLocked()) lock_.tryLock();
    const SourceFile& source = *window_.document().source();
    const QJsonObject edits{{"version", kRecoveryVersion},
                            {"path", window_.files().path()},
                            {"name", QFileInfo(toQt(source.path())).fileName()},
                            {"text", toQt(source.text())}};
    try {
      writeFileAtomically(path_.toStdString(), QJsonDocument(edits).toJson().toStdString());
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
      if (lock.tryLock() && offer(file.filePath())) return;
    }
  }

  /// Gives true if the edits were restored.
  bool offer(const QString& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) return false;
    const QJsonObject edits = QJsonDocument::fromJson(file.readAll()).object();
    const int version = edits["version"].toInt();
    if (version != kRecoveryVersion) {
      window_.showError(path + (version > kRecoveryVersion
                                    ? " holds unsaved edits from a newer aglens. Open that version "
                                      "to restore them, or remove the file."
                                    : " should hold unsaved edits, but is damaged. Remove it."));
      return false;
    }
    const int answer =
        window_.ask("aglens ended with unsaved edits to " + edits["name"].toString() + ".",
                    "Restoring them does not change the file until you save.",
                    {"&Restore", "&Discard", "Decide &later"});
    const bool restored = answer == 0 && restore(edits);
    if (answer == 1 || (restored && store())) file.remove();
    return restored;
  }

  bool restore(const QJsonObject& edits) {
    Files& files = window_.files();
    const QString path = edits["path"].toString();
    QString name = edits["name"].toString();
    // Without its file, a notebook is only the code of its cells.
    if (name.endsWith(".ipynb")) name += ".py";
    const bool opened = (QFileInfo(path).isFile() && files.open(path)) || files.openText(name, "");
    if (opened) window_.document().edit(edits["text"].toString().toStdString());
    return opened;
  }

  MainWindow& window_;
  QDir folder_;
  QString path_;
  QLockFile lock_;
  QTimer timer_;
};

}  // namespace

void installRecovery(MainWindow& window) {
  new Recovery(window);
}

}  // namespace aglens
