#include "app/window/lessons/lesson_page.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QPointer>
#include <QPushButton>
#include <QUrl>

#include "app/window/lessons/quiz_box.h"
#include "lessons/phrases.h"
#include "text/words.h"
#include "views/widgets/prose_view.h"
#include "views/widgets/qt_text.h"
#include "views/widgets/text_fitting.h"

namespace aglens::window {
namespace {

/// Lets code without spaces wrap between its names.
QString wrappable(const QString& html) {
  constexpr int kLongestUnbroken = 24;
  return withBreaks(html, kLongestUnbroken);
}

/// Takes those breaks out of what was copied from a label, since Python would refuse them.
void mendCopy(const QWidget& page, QClipboard::Mode mode) {
  for (const QLabel* label : page.findChildren<QLabel*>()) {
    if (!label->hasFocus() || label->selectedText() == withoutBreaks(label->selectedText()))
      continue;
    QClipboard& clipboard = *QGuiApplication::clipboard();
    const QString copied = clipboard.text(mode);
    if (copied != withoutBreaks(copied)) clipboard.setText(withoutBreaks(copied), mode);
  }
}

QString wrappedCodeHtml(std::string_view code) {
  return "<code style='white-space:pre-wrap'>" + wrappable(toQt(code).toHtmlEscaped()) + "</code>";
}

/// The old lines and the new, without the indentation that they share.
QString editHtml(const lessons::Edit& edit) {
  const std::string both = edit.before + edit.after;
  size_t indentation = std::string::npos;
  for (const std::string_view line : text::linesOf(both)) {
    indentation = std::min(indentation, line.find_first_not_of(' '));
  }
  const auto rows = [&](const std::string& lines, const QString& sign) {
    QString html;
    for (const std::string_view line : text::linesOf(lines)) {
      html += "<tr><td>" + sign + "&nbsp;&nbsp;</td><td>" +
              wrappedCodeHtml(line.substr(std::min(indentation, line.size()))) + "</td></tr>";
    }
    return html;
  };
  return "<table cellspacing=0>" + rows(edit.before, "<b class=error>−</b>") +
         rows(edit.after, "<b class=success>+</b>") + "</table>";
}

QString outcomeHtml(const char* mode, const std::string& outcome) {
  if (outcome.empty()) return {};
  return QString("<div><span class=muted>%1:</span> <code%2>%3</code></div>")
      .arg(mode, outcome.starts_with("raises ") ? " class=error" : "",
           wrappable(toQt(outcome).toHtmlEscaped()));
}

QFrame* makeLessonCard(std::initializer_list<QWidget*> parts) {
  auto* card = new QFrame;
  card->setObjectName("card");
  auto* column = new QVBoxLayout(card);
  column->setSpacing(2);
  for (QWidget* part : parts) column->addWidget(part);
  return card;
}

}  // namespace

LessonPage::LessonPage(Document& document, LessonGuide& guide)
    : document_(document), guide_(guide), notice_(new ProseLabel) {
  setObjectName("paper");
  setAttribute(Qt::WA_StyledBackground);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(14, 12, 14, 12);
  column->setSpacing(10);
  column->addWidget(
      new ProseLabel("<big><b>" + toHtml(RichText::format(guide.page().title)) + "</b></big>"));
  notice_->setObjectName("notice");
  connect(notice_, &QLabel::linkActivated, this, [this](const QString& link) {
    if (link == "restore") {
      guide_.restore();
    } else {
      guide_.follow(guide_.page().show);
    }
  });
  column->addWidget(notice_);
  for (const lessons::Block& block : guide.page().blocks) {
    parts_.push_back(std::visit([&](const auto& each) { return makePart(each); }, block.content));
    column->addWidget(parts_.back().widget);
  }
  column->addStretch();
  connect(
      QGuiApplication::clipboard(), &QClipboard::changed, this,
      [this](QClipboard::Mode mode) { mendCopy(*this, mode); }, Qt::QueuedConnection);
  refresh();
}

void LessonPage::refresh() {
  example_ = guide_.example();
  const QString notice = noticeHtml();
  notice_->setProse(notice);
  notice_->setVisible(!notice.isEmpty());
  bool shown = true;
  for (const Part& part : parts_) {
    part.widget->setVisible(shown);
    shown = part.refresh() && shown;
  }
}

QString LessonPage::noticeHtml() const {
  if (!guide_.isAsWritten()) {
    return "Links and answers follow your changes. The prose describes the original. " +
           htmlLink("restore", "Restore it");
  }
  if (example_ || document_.isBusy()) return {};
  return "The debugger is showing something else. " + htmlLink("return", "Back to the lesson");
}

QString LessonPage::phraseHtml(const lessons::Phrase& phrase) const {
  if (!phrase.link) return toHtml(phrase.text);
  const std::string place = lessons::spell(*phrase.link);
  QString asWritten = toHtml(phrase.text.empty() ? RichText(place) : phrase.text);
  try {
    if (!example_) return htmlLink(toQt(place), asWritten);
    static_cast<void>(example_->locate(*phrase.link));
    return htmlLink(toQt(place), toHtml(example_->textOf(phrase)));
  } catch (const InputError&) {
    return "<s class=muted>" + asWritten + "</s>";
  }
}

LessonPage::Part LessonPage::makePart(const lessons::Paragraph& paragraph) {
  auto* label = new ProseLabel;
  connect(label, &QLabel::linkActivated, this, [this](const QString& link) {
    guide_.follow(lessons::readAnchor(QUrl::fromPercentEncoding(link.toUtf8()).toStdString()));
  });
  return {label, [this, label, paragraph] {
            QString html;
            for (const lessons::Phrase& phrase : paragraph.phrases) html += phraseHtml(phrase);
            label->setProse("<div style='line-height:115%'>" + wrappable(html) + "</div>");
            return true;
          }};
}

LessonPage::Part LessonPage::makePart(const lessons::Snippet& snippet) {
  const std::string_view code = snippet.code;
  return {makeLessonCard({new ProseLabel(wrappedCodeHtml(code.substr(0, code.size() - 1)))}),
          [] { return true; }};
}

LessonPage::Part LessonPage::makePart(const lessons::Question& question) {
  auto* box = new QuizBox;
  connect(box, &QuizBox::answered, this, [this, box] {
    document_.select(NodeId::None);
    document_.goTo(box->quiz().proof);
    refresh();
    emit uncovered(box);
  });
  return {box, [this, box, question] {
            try {
              if (!example_) throw InputError({"the example is not in the debugger"});
              box->setQuiz(lessons::pose(question, *example_));
            } catch (const InputError& error) {
              box->setProblem(toQt(error.diagnostic().message));
            }
            return box->isAnswered();
          }};
}

LessonPage::Part LessonPage::makePart(const lessons::Edit& edit) {
  auto* button = new QPushButton;
  button->setMinimumWidth(1);
  QFrame* card = makeLessonCard({new ProseLabel(editHtml(edit)), button});
  connect(button, &QPushButton::clicked, this, [this, card] {
    guide_.toggleEdit();
    document_.whenReady([page = QPointer(this), card] {
      if (page) emit page->uncovered(card);
    });
  });
  return {card, [this, button, edit] {
            const std::string& text = document_.source()->text();
            const bool made = edit.isMadeIn(text);
            button->setText(made ? "Take it back" : "Try it: " + literalLabel(toQt(edit.label)));
            button->setEnabled(edit.toggledIn(text).has_value());
            return made;
          }};
}

LessonPage::Part LessonPage::makePart(const lessons::Call& call) {
  auto* outcomes =
      new ProseLabel(outcomeHtml("Eager", call.python) + outcomeHtml("tf.function", call.graph));
  auto* code = new ProseLabel(wrappedCodeHtml(call.code));
  auto* offer = new ProseLabel(htmlLink("run", "Run…"));
  offer->setToolTip("Puts this call in the Run pane");
  connect(offer, &QLabel::linkActivated, this, [this, call] { emit callOffered(toQt(call.code)); });
  return {makeLessonCard({code, outcomes, offer}), [this, outcomes] {
            outcomes->setVisible(guide_.isAsWritten());
            return true;
          }};
}

}  // namespace aglens::window
