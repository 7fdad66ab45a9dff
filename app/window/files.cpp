#include "app/window/files.h"

#include <QDir>
#include <QFileDialog>
#include <QFileSystemWatcher>
#include <QScopedValueRollback>
#include <QSettings>
#include <QTimer>

#include "app/window/main_window.h"
#include "app/window/python_kind.h"
#include "text/files.h"
#include "views/document.h"
#include "views/qt_text.h"

namespace aglens {
namespace {

constexpr int kRecentFiles = 10;
/// Editors save in several steps, which are given this long to finish.
constexpr int kSettleMilliseconds = 150;

}  // namespace

Files::Files(MainWindow& window)
    : QObject(&window),
      window_(window),
      watcher_(new QFileSystemWatcher(this)),
      saved_(window.document().source()) {
  auto* settle = new QTimer(this);
  settle->setSingleShot(true);
  settle->setInterval(kSettleMilliseconds);
  const auto schedule = [settle] {
    if (!settle->isActive()) settle->start();
  };
  connect(watcher_, &QFileSystemWatcher::fileChanged, this, schedule);
  connect(watcher_, &QFileSystemWatcher::directoryChanged, this, schedule);
  connect(settle, &QTimer::timeout, this, &Files::checkDisk);
  window.follow(Document::Text, [this] { updateTitle(); });
}

Contents Files::decode(const QString& path, std::string bytes) const {
  for (const Reader& reader : readers_) {
    if (auto contents = reader(path, bytes)) return std::move(*contents);
  }
  return {SourceFile::fromBytes(path.toStdString(), std::move(bytes)), pythonKind()};
}

bool Files::reportingErrors(const std::function<bool()>& work) {
  try {
    return work();
  } catch (const InputError& error) {
    window_.showError(error.what());
    return false;
  }
}

bool Files::open(const QString& path) {
  return reportingErrors([&] { return openOrThrow(path); });
}

bool Files::openOrThrow(const QString& path) {
  if (std::ranges::any_of(openers_, [&](const Opener& opener) { return opener(path); }))
    return true;
  if (!mayDiscardEdits()) return false;
  std::string bytes = readFile(path.toStdString());
  const QString absolute = path == "-" ? QString() : QFileInfo(path).absoluteFilePath();
  Contents contents = decode(path == "-" ? path : absolute, bytes);
  if (path == "-") {
    contents.source =
        contents.source->withPath(contents.source->isNotebook() ? "stdin.ipynb" : "stdin.py");
  }
  adopt(absolute, std::move(bytes), contents.source);
  window_.document().open(std::move(contents.source), std::move(contents.kind));
  if (!absolute.isEmpty()) remember(absolute);
  return true;
}

bool Files::openText(const QString& name, const std::string& bytes) {
  return reportingErrors([&] {
    Contents contents = decode(name, bytes);
    if (!mayDiscardEdits()) return false;
    adopt({}, {}, contents.source);
    window_.document().open(std::move(contents.source), std::move(contents.kind));
    return true;
  });
}

bool Files::openExample(const QString& name) {
  QFile file(":/examples/" + name);
  return file.open(QIODevice::ReadOnly) && openText(name, file.readAll().toStdString());
}

void Files::adopt(const QString& path, std::string bytes, SourcePointer source) {
  path_ = path;
  bytes_ = std::move(bytes);
  saved_ = std::move(source);
  const QStringList watched = watcher_->files() + watcher_->directories();
  if (!watched.empty()) watcher_->removePaths(watched);
  // Many editors replace the file, which only its folder notices.
  if (QFileInfo(path).isFile()) watcher_->addPaths({path, QFileInfo(path).absolutePath()});
}

bool Files::save() {
  return path_.isEmpty() ? saveAs() : saveTo(path_);
}

bool Files::saveAs() {
  const QString name = QFileInfo(toQt(window_.document().source()->path())).fileName();
  QFileDialog dialog(&window_, "Save as", folder() + '/' + name);
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setDefaultSuffix(QFileInfo(name).suffix());
  return dialog.exec() == QDialog::Accepted && saveTo(dialog.selectedFiles().front());
}

bool Files::saveTo(const QString& path) {
  return reportingErrors([&] {
    Document& document = window_.document();
    const SourcePointer& source = document.source();
    std::string bytes =
        document.kind().toBytes(path == path_ ? *source : *source->withPath(path.toStdString()));
    if (path == path_) {
      writeFileAtomically(path.toStdString(), bytes);
      adopt(path, std::move(bytes), document.source());
    } else {
      Contents contents = decode(path, bytes);
      writeFileAtomically(path.toStdString(), bytes);
      adopt(QFileInfo(path).absoluteFilePath(), std::move(bytes), contents.source);
      document.setKind(std::move(contents.kind));
      document.setSource(std::move(contents.source));
    }
    remember(path_);
    updateTitle();
    window_.showStatus("Saved " + path_);
    return true;
  });
}

bool Files::isModified() const {
  return saved_->text() != window_.document().source()->text();
}

bool Files::mayDiscardEdits() {
  if (!isModified()) return true;
  const int answer = window_.ask("Save your edits to " + toQt(saved_->path()) + "?",
                                 "Otherwise they will be lost.", {"&Save", "&Discard", "Cancel"});
  return answer == 1 || (answer == 0 && save());
}

void Files::checkDisk() {
  if (path_.isEmpty() || asking_ || !QFileInfo(path_).isFile()) return;
  watcher_->addPath(path_);
  try {
    std::string bytes = readFile(path_.toStdString());
    if (bytes == bytes_) return;
    bytes_ = bytes;
    Contents contents = decode(path_, std::move(bytes));
    Document& document = window_.document();
    if (isModified() && contents.source->text() != document.source()->text()) {
      const QScopedValueRollback guard(asking_, true);
      if (window_.ask(path_ + " was changed by another program.",
                      "Reloading replaces your unsaved edits; Undo brings them back.",
                      {"&Reload", "&Keep my edits"}) == 1) {
        saved_ = contents.source;
        updateTitle();
        return;
      }
      // The file may have changed again while the question was open.
      QTimer::singleShot(0, this, &Files::checkDisk);
    }
    saved_ = contents.source;
    document.setKind(std::move(contents.kind));
    document.setSource(std::move(contents.source));
    window_.showStatus("Reloaded " + path_);
  } catch (const InputError& error) {
    window_.showStatus(QString("Not reloaded: ") + error.what());
  }
}

QString Files::folder() const {
  const QString known = path_.isEmpty() ? recent().value(0) : path_;
  return known.isEmpty() ? QDir::currentPath() : QFileInfo(known).absolutePath();
}

QStringList Files::recent() const {
  return window_.settings().value("files/recent").toStringList();
}

void Files::remember(const QString& path) {
  QStringList paths = recent();
  paths.removeAll(path);
  paths.prepend(path);
  window_.settings().setValue("files/recent", paths.mid(0, kRecentFiles));
}

void Files::updateTitle() {
  window_.setWindowTitle(visibleLine(QFileInfo(toQt(saved_->path())).fileName()) + "[*] – aglens");
  window_.setWindowModified(isModified());
  emit stateChanged();
}

}  // namespace aglens
