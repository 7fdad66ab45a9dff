#pragma once

#include <QObject>

#include "views/program.h"

class QFileSystemWatcher;

namespace aglens {

class MainWindow;

/// A file's text, and how to make sense of it.
struct Contents {
  SourcePointer source;
  DocumentKind kind;
};

/// Ties the document to a file: opening, saving, and changes made by other programs.
/// Functions that give a bool have told the user why when they give false.
class Files : public QObject {
  Q_OBJECT

 public:
  /// Takes over the opening of a path, such as a folder's, if it gives true. May throw InputError.
  using Opener = std::function<bool(const QString& path)>;
  /// Decodes one kind of file for the document, and declines others. May throw InputError.
  using Reader =
      std::function<std::optional<Contents>(const QString& path, const std::string& bytes)>;

  explicit Files(MainWindow& window);

  void addOpener(Opener opener) { openers_.push_back(std::move(opener)); }
  void addReader(Reader reader) { readers_.push_back(std::move(reader)); }

  /// These ask before unsaved edits are lost. "-" is standard input.
  bool open(const QString& path);
  /// Text that is in no file, so that saving asks where. `name` tells its kind, as in "a.py".
  bool openText(const QString& name, const std::string& bytes);
  /// A file of resources/examples.
  bool openExample(const QString& name);
  /// As `open`, but it throws InputError, and shows no message.
  bool openOrThrow(const QString& path);

  bool save();
  bool saveAs();
  bool saveTo(const QString& path);
  /// Offers to save any edits. False if the user would rather carry on with them.
  bool mayDiscardEdits();

  /// Absolute; empty if the text is in no file.
  [[nodiscard]] const QString& path() const { return path_; }
  /// Where a file dialog should start.
  [[nodiscard]] QString folder() const;
  [[nodiscard]] bool isModified() const;
  /// The text as it was last opened or saved.
  [[nodiscard]] const SourcePointer& saved() const { return saved_; }
  [[nodiscard]] QStringList recent() const;
  /// Puts a path at the head of `recent()`.
  void remember(const QString& path);

 signals:
  /// The path, or whether there are unsaved edits, may have changed.
  void stateChanged();

 private:
  [[nodiscard]] Contents decode(const QString& path, std::string bytes) const;
  bool reportingErrors(const std::function<bool()>& work);
  void adopt(const QString& path, std::string bytes, SourcePointer source);
  void checkDisk();
  void updateTitle();

  MainWindow& window_;
  std::vector<Opener> openers_;
  std::vector<Reader> readers_;
  QFileSystemWatcher* watcher_;
  QString path_;
  /// What the file held when it was last read or written.
  std::string bytes_;
  SourcePointer saved_;
  bool asking_ = false;
};

}  // namespace aglens
