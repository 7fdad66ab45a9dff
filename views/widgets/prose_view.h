#pragma once

#include <QTextBrowser>

#include "views/vocabulary.h"

namespace aglens::views {

class Document;

QString toHtml(const RichText& text);
QString toHtml(const trace::Explanation& explanation);
/// A table without rules. Its cells are HTML already, and its last column takes the spare width.
QString htmlTable(const QStringList& columns, const QList<QStringList>& rows);
/// A paragraph of plain text that says what to do next.
QString htmlHint(const QString& text);
/// HTML with the theme's styles, for a tooltip.
QString styledTooltip(const QString& html);
/// The range that a link of `toHtml` leads to, if it leads to the source.
std::optional<Span> sourceOfLink(const QUrl& link);

/// Rich text whose source and step links move the document. It opens nothing else: connect to
/// `anchorClicked` for links of other kinds. A line never ends inside a name or a number.
class ProseView : public QTextBrowser {
  Q_OBJECT

 public:
  explicit ProseView(Document& model);

  /// Keeps the scroll position if nothing has changed.
  void setProse(const QString& html);

 protected:
  void resizeEvent(QResizeEvent* event) override;
  void showEvent(QShowEvent* event) override;

 private:
  void follow(const QUrl& link);
  void showAfresh();
  void breakLongRuns();

  [[nodiscard]] QMimeData* createMimeDataFromSelection() const override;

  Document& model_;
  QString html_;
  /// `html_` with the breaks of `kUnbrokenLengths[tightness_]`.
  QString shown_;
  size_t tightness_ = 0;
  int outerWidth_ = 0;
};

}  // namespace aglens::views
