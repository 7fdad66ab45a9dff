#pragma once

#include <functional>

#include <QWidget>

#include "lessons/example.h"

namespace aglens {

class LessonGuide;
class MainWindow;
class ProseLabel;

/// One page of a lesson, as a column of widgets that follow the example.
class LessonPage : public QWidget {
  Q_OBJECT

 public:
  LessonPage(MainWindow& window, LessonGuide& guide);

  void refresh();

 signals:
  /// The learner has uncovered the blocks after this one.
  void uncovered(QWidget* gate);

 private:
  struct Part {
    QWidget* widget;
    /// Brings it up to date, and tells whether what follows it may be shown.
    std::function<bool()> refresh;
  };

  Part makePart(const lessons::Paragraph& paragraph);
  static Part makePart(const lessons::Snippet& snippet);
  Part makePart(const lessons::Question& question);
  Part makePart(const lessons::Edit& edit);
  Part makePart(const lessons::Call& call);
  [[nodiscard]] QString phraseHtml(const lessons::Phrase& phrase) const;
  [[nodiscard]] QString noticeHtml() const;

  MainWindow& window_;
  LessonGuide& guide_;
  std::optional<lessons::Example> example_;
  ProseLabel* notice_;
  std::vector<Part> parts_;
};

}  // namespace aglens
