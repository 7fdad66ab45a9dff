#include "views/widgets/prose_label.h"

#include <QKeyEvent>
#include <QTextDocumentFragment>
#include <QUrl>

#include "views/theme/theme.h"
#include "views/widgets/prose_view.h"
#include "views/widgets/qt_text.h"

namespace aglens::views {

ProseLabel::ProseLabel(const QString& html) {
  setTextFormat(Qt::RichText);
  setWordWrap(true);
  setAlignment(Qt::AlignTop);
  setTextInteractionFlags(Qt::TextBrowserInteraction);
  // A long word must not widen what holds it.
  setMinimumWidth(1);
  connect(&theme(), &Theme::changed, this, [this] { setProse(html_); });
  setProse(html);
}

void ProseLabel::setProse(const QString& html) {
  html_ = html;
  setText(styledTooltip(html));
  setAccessibleName(QTextDocumentFragment::fromHtml(visibleText(html)).toPlainText());
  setFocusPolicy(html.contains("<a ") ? Qt::StrongFocus : Qt::ClickFocus);
}

void ProseLabel::copy() {
  // A label has no other way to be asked.
  QKeyEvent key(QEvent::KeyPress, Qt::Key_C, Qt::ControlModifier);
  keyPressEvent(&key);
}

QString htmlLink(const QString& target, const QString& html) {
  return "<a href='" + QUrl::toPercentEncoding(target) + "'>" + html + "</a>";
}

}  // namespace aglens::views
