#pragma once

#include <QWidget>

#include "app/window/lessons/lesson_page.h"
#include "app/window/lessons/page_scroller.h"
#include "app/window/run/run_pane.h"

class QLabel;
class QPushButton;

namespace aglens::window {

/// The open page of a lesson, over the buttons that turn it.
class LessonPane : public QWidget {
  Q_OBJECT

 public:
  LessonPane(Document& document, LessonGuide& guide, RunPane& runPane, Workspace& workspace);

  [[nodiscard]] const LessonGuide& guide() const { return guide_; }

 private:
  void showPage();
  void clearRun();
  void scrollTo(QWidget* part);
  /// Takes PageDown and PageUp from every pane, since a presenter's clicker cannot move the focus.
  bool eventFilter(QObject* watched, QEvent* event) override;
  void pageBy(int direction);

  Document& document_;
  LessonGuide& guide_;
  RunPane& runPane_;
  Workspace& workspace_;
  Pane* frame_;
  PageScroller* scroller_;
  LessonPage* page_ = nullptr;
  QPushButton* back_;
  QLabel* count_;
  QPushButton* next_;
  QStringList offeredCalls_;
};

}  // namespace aglens::window
