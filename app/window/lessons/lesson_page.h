#pragma once

#include <functional>

#include <QWidget>

#include "app/window/lessons/lesson_guide.h"
#include "views/widgets/prose_label.h"

namespace aglens::window {

/// One page of a lesson, as a column of widgets that follow the example.
class LessonPage : public QWidget {
  Q_OBJECT

 public:
  LessonPage(Document& document, LessonGuide& guide);

  void refresh();

 signals:
  /// The learner has uncovered the blocks after this one.
  void uncovered(QWidget* gate);
  /// The learner wants to try the last of these calls, which may depend on the others.
  void callsOffered(const QStringList& calls);

 private:
  struct Part {
    QWidget* widget;
    /// Brings it up to date, and tells whether what follows it may be shown.
    std::function<bool()> refresh;
  };

  Part makePart(const lessons::Prose& prose);
  static Part makePart(const lessons::Snippet& snippet);
  Part makePart(const lessons::Question& question);
  Part makePart(const lessons::Edit& edit);
  Part makePart(const lessons::Call& call);
  [[nodiscard]] std::string linkHtml(const lessons::Link& link) const;
  [[nodiscard]] std::string imageHtml(const lessons::Image& image) const;
  void followNotice(const QString& link);
  void resizeEvent(QResizeEvent* event) override;
  [[nodiscard]] QString noticeHtml() const;

  Document& document_;
  LessonGuide& guide_;
  std::optional<lessons::Example> example_;
  ProseLabel* notice_;
  ProseLabel* skipped_;
  /// Those so far, since any edit.
  QStringList calls_;
  bool hasImage_ = false;
  std::vector<Part> parts_;
};

}  // namespace aglens::window
