#include <QBoxLayout>
#include <QDialog>
#include <QLineEdit>
#include <QPointer>

#include "app/window/lessons/lesson_commands.h"
#include "app/window/lessons/lesson_shelf.h"
#include "lessons/reference.h"
#include "views/theme/theme.h"
#include "views/widgets/prose_view.h"
#include "views/widgets/qt_text.h"

namespace aglens::window {
namespace {

QString lessonLinksFor(const std::string& pass) {
  QString html;
  for (size_t index = 0; index < builtInLessons().size(); ++index) {
    if (std::ranges::count(builtInLessons()[index].teaches, pass) == 0) continue;
    html += QString(" <a href='lesson:%1'>Lesson&nbsp;%2</a>").arg(index).arg(index + 1);
  }
  return html;
}

QString referenceHtml(const QString& filter) {
  QString html;
  for (const lessons::ReferenceSection& section : lessons::reference(filter.toStdString())) {
    QList<QStringList> rows;
    for (const lessons::ReferenceEntry& entry : section.entries) {
      QString text = toHtml(entry.meaning) + lessonLinksFor(entry.name);
      for (const auto& [label, detail] : entry.details) {
        text += "<br><span class=muted>" + toQt(label) + ":</span> " + toHtml(detail);
      }
      const QString name = entry.isCode ? "<code>%1</code>" : "<b>%1</b>";
      rows.push_back({name.arg(toQt(entry.name)), "<p>" + text + "</p>"});
    }
    html += "<h3>" + toQt(section.title) + "</h3>" + htmlTable({}, rows);
  }
  return html.isEmpty() ? htmlHint("No word, pass, operator or name mentions that.") : html;
}

QDialog* makeReferenceDialog(Document& document, LessonGuide& guide, QWidget& frame) {
  auto* dialog = new QDialog(&frame);
  dialog->setObjectName("reference");
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle("Glossary, passes and operators");
  auto* search = new QLineEdit;
  search->setObjectName("search");
  search->setPlaceholderText(
      "Search the glossary, the passes, the operators and the generated names");
  search->setAccessibleName("Search the reference");
  auto* text = new ProseView(document);
  text->setAccessibleName("Reference");
  text->setProse(referenceHtml({}));
  QObject::connect(search, &QLineEdit::textChanged, text, [text](const QString& words) {
    text->setProse(referenceHtml(words.trimmed()));
  });
  QObject::connect(text, &ProseView::anchorClicked, dialog, [&guide, dialog](const QUrl& link) {
    guide.start(builtInLessons()[link.path().toUInt()]);
    dialog->close();
  });
  auto* column = new QVBoxLayout(dialog);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(search);
  column->addWidget(text);
  dialog->resize(QSize(theme().scaled(820), theme().scaled(640)).boundedTo(frame.size()));
  return dialog;
}

}  // namespace

void bindReferenceCommand(Commands& commands, Document& document, LessonGuide& guide,
                          QWidget& frame) {
  commands.bind("help.reference", [&, open = std::make_shared<QPointer<QDialog>>()] {
    QPointer<QDialog>& dialog = *open;
    if (dialog == nullptr) dialog = makeReferenceDialog(document, guide, frame);
    dialog->show();
    dialog->raise();
    dialog->activateWindow();
  });
}

}  // namespace aglens::window
