#pragma once

#include <QMainWindow>

#include "app/window/files/files.h"
#include "app/window/shell/commands.h"

namespace aglens::window {

class OpenRecording;
class ReplayCursor;

/// The frame of the window. It makes the features, and gives each the others that it works with.
class MainWindow : public QMainWindow {
  Q_OBJECT

 public:
  static constexpr QSize kDefaultSize{1600, 950};

  /// Settings and recovery files are kept in `stateFolder`.
  explicit MainWindow(const QString& stateFolder);
  ~MainWindow() override;

  /// For what drives the window from outside: the command line, and tests.
  [[nodiscard]] Document& document() const;
  [[nodiscard]] Files& files() const;
  [[nodiscard]] OpenRecording& recording() const;
  [[nodiscard]] ReplayCursor& replay() const;
  [[nodiscard]] Settings& settings() const;
  [[nodiscard]] Commands& commands() const;
  [[nodiscard]] Messages& messages() const;
  /// Whether a conversion, an export or a comparison has yet to end.
  [[nodiscard]] bool isBusy() const;
  /// Whether any pane is still being filled.
  [[nodiscard]] bool isFillingPanes() const;

  /// Opens the built-in example and the welcome page.
  void startWithoutFile();

 private:
  struct Features;

  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

  std::unique_ptr<Features> features_;
};

/// Keeps the window alive meanwhile, even before the program's own event loop has started.
void processEventsUntil(const std::function<bool()>& done);

}  // namespace aglens::window
