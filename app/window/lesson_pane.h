#pragma once

#include <QWidget>

class QLabel;
class QPushButton;
class QScrollArea;

namespace aglens {

class LessonGuide;
class LessonPage;
class MainWindow;

/// The open page of a lesson, over the buttons that turn it.
class LessonPane : public QWidget {
  Q_OBJECT

 public:
  LessonPane(MainWindow& window, LessonGuide& guide);

 private:
  void showPage();
  void scrollTo(QWidget* part);
  void showEvent(QShowEvent* event) override;
  void hideEvent(QHideEvent* event) override;

  MainWindow& window_;
  LessonGuide& guide_;
  QScrollArea* scroller_;
  LessonPage* page_ = nullptr;
  QPushButton* back_;
  QLabel* count_;
  QPushButton* next_;
  bool hidTree_ = false;
};

}  // namespace aglens
