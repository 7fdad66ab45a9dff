#pragma once

#include <QTreeWidget>

#include "app/window/replay/replay_cursor.h"

namespace aglens::window {

/// The calls, iterations and branches around the step, the innermost first. Choosing one shows its
/// line and its variables.
class CallStackPane : public QTreeWidget {
  Q_OBJECT

 public:
  CallStackPane(ReplayCursor& cursor, OpenRecording& recording);

 private:
  void refresh();
  void choose(QTreeWidgetItem* item);
  void showEvent(QShowEvent* event) override;

  ReplayCursor& cursor_;
  OpenRecording& recording_;
  std::vector<replay::StackEntry> entries_;
  bool isChoosing_ = false;
};

}  // namespace aglens::window
