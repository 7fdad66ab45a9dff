#pragma once

#include "app/window/findings/findings_model.h"
#include "app/window/shell/commands.h"
#include "app/window/shell/workspace.h"
#include "views/widgets/prose_label.h"
#include "views/widgets/rich_table.h"

namespace aglens::window {

/// Lists the findings of the open file, marks them in the source, and goes to them.
class FindingsPane : public QWidget {
  Q_OBJECT

 public:
  FindingsPane(Document& document, Files& files, OpenRecording& recording, Workspace& workspace,
               Commands& commands, Messages& messages);

  [[nodiscard]] const FindingsModel& model() const { return *model_; }
  [[nodiscard]] FindingsModel& model() { return *model_; }
  /// Goes to the most severe finding of the function whose `def` is on `line`, or else to its
  /// start.
  void goToFunction(int line);
  /// Comes into sight, and goes to the recording's first finding with that code.
  void showRecorded(const std::string& code);
  /// Calls `move` once the findings are those of the text, or at once.
  void whenChecked(std::function<void()> move);
  /// -1 if there is none.
  [[nodiscard]] int chosenRow() const;

 signals:
  void fixChosen(int row);

 private:
  void showResult();
  void goToEvidence(int row, const QString& link);
  void goToNeighbour(bool forward);
  void goToFinding(int row);

  Document& document_;
  Files& files_;
  OpenRecording& recording_;
  Workspace& workspace_;
  Messages& messages_;
  FindingsModel* model_;
  RichTable* table_;
  ProseLabel* remarks_;
  /// The finding of the recording that was last gone to, which stays chosen in another file.
  int recordedRow_ = -1;
  /// A move that was asked for while the check was under way.
  std::function<void()> waitingMove_;
};

}  // namespace aglens::window
