#include "app/window/lessons/quiz_box.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QEvent>
#include <QPushButton>

#include "views/theme/theme.h"
#include "views/widgets/prose_view.h"
#include "views/widgets/qt_text.h"

namespace aglens::window {
namespace {

/// A check box whose label wraps at spaces, which Qt's does not.
class WrappingCheckBox : public QCheckBox {
 public:
  explicit WrappingCheckBox(const QString& label) : QCheckBox(label), label_(label) {
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  }

 private:
  void resizeEvent(QResizeEvent* /*event*/) override { wrap(); }

  void changeEvent(QEvent* event) override {
    QCheckBox::changeEvent(event);
    if (event->type() == QEvent::FontChange && isVisible()) wrap();
  }

  void wrap() {
    const auto widthOf = [this](const QString& text) {
      return fontMetrics().size(Qt::TextShowMnemonic, text).width();
    };
    const int room = width() - (sizeHint().width() - widthOf(text()));
    QStringList rows;
    for (const QString& word : label_.split(' ')) {
      if (rows.empty() || widthOf(rows.back() + ' ' + word) > room) {
        rows << word;
      } else {
        rows.back() += ' ' + word;
      }
    }
    setText(rows.join('\n'));
  }

  QString label_;
};

QString verdictHtml(const lessons::Option& option, bool ticked) {
  QString verdict;
  if (ticked != option.holds) {
    verdict = QString("<b class=error>✗ %1%2</b> ")
                  .arg(ticked ? "Not this one" : "Missed", option.why.empty() ? "" : ":");
  }
  if (option.why.empty()) return verdict;
  // The debugger is on the step by now, and Why has these words with their links.
  RichText why;
  for (const RichText::Run& run : option.why.runs()) {
    why += run.code ? RichText::code(run.text) : RichText(run.text);
  }
  return verdict + "<span class=muted>" + toHtml(why) + "</span>";
}

}  // namespace

QuizBox::QuizBox()
    : choices_(new QVBoxLayout), summary_(new ProseLabel), check_(new QPushButton("Check")) {
  setObjectName("card");
  choices_->setSpacing(3);
  auto* footer = new QHBoxLayout;
  footer->addWidget(summary_, 1, Qt::AlignVCenter);
  footer->addWidget(check_);
  auto* column = new QVBoxLayout(this);
  column->addLayout(choices_);
  column->addLayout(footer);
  connect(check_, &QPushButton::clicked, this, [this] {
    answered_ = true;
    showVerdicts();
    emit answered();
  });
}

void QuizBox::setQuiz(lessons::Quiz quiz) {
  const bool same = quiz.options == quiz_.options;
  quiz_ = std::move(quiz);
  if (!same) makeRows();
  showVerdicts();
}

void QuizBox::setProblem(const QString& problem) {
  setQuiz({});
  summary_->setProse("<span class=muted>Nothing to ask: " + problem.toHtmlEscaped() + ".</span>");
}

void QuizBox::makeRows() {
  answered_ = false;
  for (const Row& row : std::exchange(rows_, {})) {
    delete row.box;
    delete row.verdict;
  }
  for (const lessons::Option& option : quiz_.options) {
    const Row row{new WrappingCheckBox(literalLabel(toQt(option.label))), new ProseLabel};
    row.verdict->setContentsMargins(theme().scaled(20), 0, 0, 3);
    choices_->addWidget(row.box);
    choices_->addWidget(row.verdict);
    // A layout would show it only after the page has been measured.
    row.box->show();
    QWidget::setTabOrder(check_->previousInFocusChain(), row.box);
    connect(row.box, &QCheckBox::toggled, this, &QuizBox::showVerdicts);
    rows_.push_back(row);
  }
}

void QuizBox::showVerdicts() {
  int mistakes = 0;
  for (size_t i = 0; i < rows_.size(); ++i) {
    const bool ticked = rows_[i].box->isChecked();
    mistakes += ticked == quiz_.options[i].holds ? 0 : 1;
    const QString verdict = answered_ ? verdictHtml(quiz_.options[i], ticked) : QString();
    rows_[i].verdict->setProse(verdict);
    rows_[i].verdict->setVisible(!verdict.isEmpty());
  }
  check_->setVisible(!answered_ && !rows_.empty());
  if (!answered_) {
    summary_->setProse("<span class=muted>Tick all that apply.</span>");
  } else if (mistakes == 0) {
    summary_->setProse("<b class=success>✓ Right.</b>");
  } else {
    summary_->setProse(QString("<b>%1 of %2 right.</b>")
                           .arg(static_cast<int>(rows_.size()) - mistakes)
                           .arg(rows_.size()));
  }
}

}  // namespace aglens::window
