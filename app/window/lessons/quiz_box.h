#pragma once

#include <QFrame>

#include "lessons/quiz.h"

class QAbstractButton;
class QBoxLayout;
class QPushButton;

#include "app/window/vocabulary.h"
#include "views/widgets/prose_label.h"

namespace aglens::window {

/// The choices of one question, and then what was right and wrong about the learner's.
class QuizBox : public QFrame {
  Q_OBJECT

 public:
  enum class Labels { Code, Words };

  explicit QuizBox(Labels labels);

  /// Starts afresh only if the choices or the answer have changed.
  void setQuiz(lessons::Quiz quiz);
  /// Says why there is nothing to ask.
  void setProblem(const QString& problem);

  [[nodiscard]] const lessons::Quiz& quiz() const { return quiz_; }
  [[nodiscard]] bool isAnswered() const { return answered_; }

 signals:
  void answered();

 private:
  struct Row {
    QAbstractButton* box;
    ProseLabel* verdict;
  };

  void makeRows();
  void showVerdicts();

  lessons::Quiz quiz_;
  bool answered_ = false;
  std::vector<Row> rows_;
  QBoxLayout* choices_;
  ProseLabel* summary_;
  QPushButton* check_;
};

}  // namespace aglens::window
