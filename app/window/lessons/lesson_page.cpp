#include "app/window/lessons/lesson_page.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QDesktopServices>
#include <QGuiApplication>
#include <QImage>
#include <QPointer>
#include <QPushButton>
#include <QResizeEvent>
#include <QUrl>

#include "app/window/lessons/quiz_box.h"
#include "text/words.h"
#include "views/widgets/prose_view.h"
#include "views/widgets/qt_text.h"
#include "views/widgets/text_fitting.h"

namespace aglens::window {
namespace {

constexpr int kPageMargin = 14;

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
    : document_(document), guide_(guide), notice_(new ProseLabel), skipped_(new ProseLabel) {
  setObjectName("paper");
  setAttribute(Qt::WA_StyledBackground);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(kPageMargin, 12, kPageMargin, 12);
  column->setSpacing(10);
  column->addWidget(
      new ProseLabel("<big><b>" + toHtml(RichText::format(guide.page().title)) + "</b></big>"));
  for (ProseLabel* label : {notice_, skipped_}) {
    label->setObjectName("notice");
    // Later, since a link may turn the page, which deletes the label.
    connect(label, &QLabel::linkActivated, this, &LessonPage::followNotice, Qt::QueuedConnection);
  }
  connect(&guide, &LessonGuide::mistakesChanged, this, &LessonPage::refresh);
  column->addWidget(notice_);
  for (const lessons::Block& block : guide.page().blocks) {
    parts_.push_back(std::visit([&](const auto& each) { return makePart(each); }, block.content));
    column->addWidget(parts_.back().widget);
  }
  column->addWidget(skipped_);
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
  if (shown) guide_.completePage();
  const std::optional<int> skipped = guide_.isOnLastPage() ? guide_.skippedPage() : std::nullopt;
  skipped_->setVisible(skipped.has_value());
  if (skipped) {
    skipped_->setProse("To finish this lesson, go back to " +
                       htmlLink("skipped", QString("page %1").arg(*skipped + 1)) + '.');
  }
}

void LessonPage::resizeEvent(QResizeEvent* event) {
  if (hasImage_ && event->size().width() != event->oldSize().width()) refresh();
}

void LessonPage::followNotice(const QString& link) {
  if (link == "restore") return guide_.restore();
  if (link == "return") return guide_.follow(guide_.page().show);
  if (const std::optional<int> skipped = guide_.skippedPage()) guide_.goToPage(*skipped);
}

QString LessonPage::noticeHtml() const {
  if (!guide_.mistakes().isEmpty()) {
    return "<b class=error>The saved file has mistakes, so this is the version before it.</b><br>" +
           wrappable(guide_.mistakes().toHtmlEscaped()).replace('\n', "<br>");
  }
  if (!guide_.isAsWritten()) {
    return "Links and answers follow your changes. The prose describes the original. " +
           htmlLink("restore", "Restore it");
  }
  // A recording leads through other functions too.
  const bool isRecorded = guide_.lesson()->recording != nullptr;
  const auto* question = guide_.page().find<lessons::Question>();
  if (isRecorded && (question == nullptr || question->hasOwnChoices())) return {};
  if (example_ || document_.isBusy()) return {};
  return "The debugger is showing something else. " + htmlLink("return", "Back to the lesson");
}

std::string LessonPage::linkHtml(const lessons::Link& link) const {
  const auto linkTo = [&](const lessons::Wording& label) {
    return htmlLink(toQt(lessons::spell(link.anchor)), toQt(label.html)).toStdString();
  };
  const lessons::Wording asWritten = link.labelWith(link.anchor.line);
  if (!example_ || link.anchor.part != lessons::Anchor::Part::Conversion) return linkTo(asWritten);
  try {
    static_cast<void>(example_->locate(link.anchor));
    return linkTo(example_->labelOf(link));
  } catch (const InputError&) {
    return "<s class=muted>" + asWritten.html + "</s>";
  }
}

std::string LessonPage::imageHtml(const lessons::Image& image) const {
  const QImage picture = QImage::fromData(QByteArrayView(image.bytes));
  if (picture.isNull()) return trace::escapeHtml(image.description);
  return image.toHtml(std::clamp(width() - (2 * kPageMargin) - 2, 1, picture.width()));
}

LessonPage::Part LessonPage::makePart(const lessons::Prose& prose) {
  auto* label = new ProseLabel;
  connect(label, &QLabel::linkActivated, this, [this](const QString& link) {
    if (lessons::isWebAddress(link.toStdString())) {
      QDesktopServices::openUrl(QUrl(link));
    } else {
      guide_.follow(lessons::readAnchor(QUrl::fromPercentEncoding(link.toUtf8()).toStdString()));
    }
  });
  // A link's words need not tell where it leads.
  connect(label, &QLabel::linkHovered, label, [label](const QString& link) {
    label->setToolTip(lessons::isWebAddress(link.toStdString()) ? literalTooltip(link) : QString());
  });
  hasImage_ |= std::ranges::any_of(prose.pieces, [](const auto& piece) {
    return std::holds_alternative<lessons::Image>(piece);
  });
  return {label, [this, label, prose] {
            const std::string html = lessons::proseAsHtml(
                prose, [this](const lessons::Link& link) { return linkHtml(link); },
                [this](const lessons::Image& image) { return imageHtml(image); });
            label->setProse("<div class=lesson>" + wrappable(toQt(html)) + "</div>");
            return true;
          }};
}

LessonPage::Part LessonPage::makePart(const lessons::Snippet& snippet) {
  const std::string_view code = snippet.code;
  return {makeLessonCard({new ProseLabel(wrappedCodeHtml(code.substr(0, code.size() - 1)))}),
          [] { return true; }};
}

LessonPage::Part LessonPage::makePart(const lessons::Question& question) {
  auto* box =
      new QuizBox(question.hasOwnChoices() ? QuizBox::Labels::Words : QuizBox::Labels::Code);
  connect(box, &QuizBox::answered, this, [this, box, then = question.then] {
    if (then) {
      guide_.follow(*then);
    } else if (const std::optional<Stop> proof = box->quiz().proof) {
      guide_.goTo(*proof);
    }
    refresh();
    emit uncovered(box);
  });
  return {box, [this, box, question] {
            if (question.hasOwnChoices()) {
              box->setQuiz(lessons::poseOwn(question));
              return box->isAnswered();
            }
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
  calls_.clear();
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
  offer->setToolTip(calls_.empty() ? "Puts this call in the Run pane"
                                   : "Puts this call in the Run pane, after those above it");
  calls_ << toQt(call.code);
  connect(offer, &QLabel::linkActivated, this,
          [this, calls = calls_] { emit callsOffered(calls); });
  return {makeLessonCard({code, outcomes, offer}), [this, outcomes] {
            outcomes->setVisible(guide_.isAsWritten());
            return true;
          }};
}

}  // namespace aglens::window
