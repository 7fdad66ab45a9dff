#include <QBoxLayout>
#include <QDialog>
#include <QLineEdit>

#include "app/window/features.h"
#include "app/window/lesson_guide.h"
#include "app/window/lesson_shelf.h"
#include "app/window/main_window.h"
#include "lessons/reference.h"
#include "views/document.h"
#include "views/prose_view.h"
#include "views/qt_text.h"
#include "views/theme.h"

namespace aglens {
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
      rows.push_back({"<code>" + toQt(entry.name) + "</code>", "<p>" + text + "</p>"});
    }
    html += "<h3>" + toQt(section.title) + "</h3>" + htmlTable({}, rows);
  }
  return html.isEmpty() ? htmlHint("No pass, operator or name mentions that.") : html;
}

QDialog* makeReferenceDialog(MainWindow& window) {
  auto* dialog = new QDialog(&window);
  dialog->setObjectName("reference");
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle("Passes and operators");
  auto* search = new QLineEdit;
  search->setObjectName("search");
  search->setPlaceholderText("Search the passes, operators and generated names");
  search->setAccessibleName("Search the reference");
  auto* text = new ProseView(window.document());
  text->setAccessibleName("Reference");
  text->setProse(referenceHtml({}));
  QObject::connect(search, &QLineEdit::textChanged, text, [text](const QString& words) {
    text->setProse(referenceHtml(words.trimmed()));
  });
  QObject::connect(text, &ProseView::anchorClicked, dialog, [&window, dialog](const QUrl& link) {
    LessonGuide::of(window).start(builtInLessons()[link.path().toUInt()]);
    dialog->close();
  });
  auto* column = new QVBoxLayout(dialog);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(search);
  column->addWidget(text);
  dialog->resize(QSize(theme().scaled(820), theme().scaled(640)).boundedTo(window.size()));
  return dialog;
}

}  // namespace

void installReference(MainWindow& window) {
  window.addCommand(window.menu("Help"), "Passes and &operators", {Qt::Key_F1}, [&window] {
    auto* dialog = window.findChild<QDialog*>("reference");
    if (dialog == nullptr) dialog = makeReferenceDialog(window);
    dialog->show();
    dialog->raise();
    dialog->activateWindow();
  });
}

}  // namespace aglens
