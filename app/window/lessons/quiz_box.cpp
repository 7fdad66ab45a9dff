#include "app/window/lessons/quiz_box.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QEvent>
#include <QPushButton>
#include <QRadioButton>

#include "views/theme/theme.h"
#include "views/widgets/prose_view.h"
#include "views/widgets/qt_text.h"

namespace aglens::window {
namespace {

/// A check box or a radio button whose label wraps at spaces, which Qt's does not.
template <class Button>
class WrappingButton : public Button {
 public:
  explicit WrappingButton(const QString& label) : Button(label), label_(label) {
    this->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  }

 private:
  void resizeEvent(QResizeEvent* /*event*/) override { wrap(); }

  void changeEvent(QEvent* event) override {
    Button::changeEvent(event);
    if (event->type() == QEvent::FontChange && this->isVisible()) wrap();
  }

  void wrap() {
    const auto widthOf = [this](const QString& text) {
      return this->fontMetrics().size(Qt::TextShowMnemonic, text).width();
    };
    const int room = this->width() - (this->sizeHint().width() - widthOf(this->text()));
    QStringList rows;
    for (const QString& word : label_.split(' ')) {
      if (rows.empty() || widthOf(rows.back() + ' ' + word) > room) {
        rows << word;
      } else {
        rows.back() += ' ' + word;
      }
    }
    this->setText(rows.join('\n'));
  }

  QString label_;
};

QAbstractButton* makeChoiceButton(const QString& label, bool picksOne) {
  if (picksOne) return new WrappingButton<QRadioButton>(label);
  return new WrappingButton<QCheckBox>(label);
}

/// A choice that was rightly left alone gives its reason once it is ticked.
QString verdictHtml(const lessons::Option& option, bool ticked, bool picksOne) {
  if (!ticked && !option.holds) return {};
  QString verdict;
  if (ticked && !option.holds) verdict = "<b class=error>✗ Not this one:</b> ";
  if (!ticked)
    verdict = picksOne ? "<b class=success>This one:</b> " : "<b class=error>✗ Missed:</b> ";
  // The debugger is on the step by now, and Why has these words with their links.
  return verdict + "<span class=muted>" + toHtml(lessons::withoutLinks(option.why)) + "</span>";
}

}  // namespace

QuizBox::QuizBox(Labels labels)
    : choices_(new QVBoxLayout), summary_(new ProseLabel), check_(new QPushButton("Check")) {
  setObjectName("card");
  setProperty("code", labels == Labels::Code);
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
    const Row row{makeChoiceButton(literalLabel(toQt(option.label)), quiz_.picksOne),
                  new ProseLabel};
    row.verdict->setContentsMargins(theme().scaled(20), 0, 0, 3);
    choices_->addWidget(row.box);
    choices_->addWidget(row.verdict);
    // A layout would show it only after the page has been measured.
    row.box->show();
    QWidget::setTabOrder(check_->previousInFocusChain(), row.box);
    connect(row.box, &QAbstractButton::toggled, this, &QuizBox::showVerdicts);
    rows_.push_back(row);
  }
}

void QuizBox::showVerdicts() {
  std::vector<bool> ticked;
  for (const Row& row : rows_) {
    const lessons::Option& option = quiz_.options[ticked.size()];
    ticked.push_back(row.box->isChecked());
    const QString verdict =
        answered_ ? verdictHtml(option, ticked.back(), quiz_.picksOne) : QString();
    row.verdict->setProse(verdict);
    row.verdict->setVisible(!verdict.isEmpty());
  }
  check_->setVisible(!answered_ && !rows_.empty());
  check_->setEnabled(!quiz_.picksOne || std::ranges::count(ticked, true) > 0);
  if (!answered_) {
    return summary_->setProse(quiz_.picksOne ? "<span class=muted>Pick one.</span>"
                                             : "<span class=muted>Tick all that apply.</span>");
  }
  const auto grade = lessons::Grade::of(quiz_, ticked);
  summary_->setProse((grade.isRight() ? "<b class=success>✓ " : "<b>") +
                     toQt(lessons::describe(grade, quiz_)) + "</b>");
}

}  // namespace aglens::window
