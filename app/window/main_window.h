#pragma once

#include <functional>

#include <QKeySequence>
#include <QMainWindow>

class QMenu;
class QSettings;
class QToolButton;

namespace aglens {

class Document;
class Files;
class Workspace;

/// The frame of the window. Everything that it can do is a feature: see features.cpp.
class MainWindow : public QMainWindow {
  Q_OBJECT

 public:
  static constexpr QSize kUsualSize{1600, 950};
  /// The answer that Return gives.
  enum class DefaultAnswer { First, Last };

  /// Settings and recovery files are kept in `stateFolder`.
  explicit MainWindow(QString stateFolder);
  ~MainWindow() override;

  [[nodiscard]] Document& document() const { return *document_; }
  [[nodiscard]] Files& files() const { return *files_; }
  [[nodiscard]] Workspace& workspace() const { return *workspace_; }
  [[nodiscard]] QSettings& settings() const { return *settings_; }
  [[nodiscard]] const QString& stateFolder() const { return stateFolder_; }

  /// A menu by its title, such as "&File". A new one stands before Help.
  QMenu* menu(const QString& title);
  /// Whatever is in a menu is also in the command palette and the list of shortcuts.
  QAction* addCommand(QMenu* menu, const QString& text, const QList<QKeySequence>& keys,
                      std::function<void()> run);
  /// A command with a tick, which follows `isOn` as the document changes.
  QAction* addSwitch(QMenu* menu, const QString& text, const QList<QKeySequence>& keys,
                     std::function<bool()> isOn, std::function<void(bool)> set);
  /// Calls `update` now and after each of the `changes`, a sum of Document::Change.
  void follow(unsigned changes, std::function<void()> update);
  /// Buttons stand in the order in which they are added. The first takes a shorter label.
  QToolButton* addToolButton(QAction* action, const QString& label);
  QToolButton* addToolButton(QMenu* menu, const QString& label);
  void addToolWidget(QWidget* widget);
  void addStatusItem(QWidget* item);
  /// A tab beside Why, with a command that shows it. `workspace()` has places for other panes.
  QAction* addBottomTab(QWidget* view, const QString& title, const QKeySequence& keys);

  /// Both take plain text, and neither waits.
  void showStatus(const QString& message);
  void showError(const QString& message);
  /// Waits for an answer, and gives its index. Escape gives the last.
  int ask(const QString& question, const QString& detail, const QStringList& answers,
          DefaultAnswer byDefault = DefaultAnswer::First);

  /// Opens the built-in example, for a start without a file.
  void startWithoutFile();
  /// Puts the layout and the preferences back as on the first start. The user's records stay.
  void resetSettings();

 signals:
  void startedWithoutFile();
  /// Features that keep settings read them again.
  void settingsReset();
  /// The window is closing for good.
  void closing();

 private:
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

  QString stateFolder_;
  std::unique_ptr<QSettings> settings_;
  std::unique_ptr<Document> document_;
  Workspace* workspace_;
  Files* files_ = nullptr;
  QMenu* tabMenu_ = nullptr;
};

}  // namespace aglens
