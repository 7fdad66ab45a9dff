#pragma once

#include <QLabel>

namespace aglens::views {

/// Wrapped rich text in the theme's styles, for use among other widgets. It opens no link itself.
class ProseLabel : public QLabel {
  Q_OBJECT

 public:
  explicit ProseLabel(const QString& html = {});

  void setProse(const QString& html);

 private slots:
  /// The window's Copy takes the key, and calls this by its name.
  void copy();

 private:
  QString html_;
};

/// A link for a ProseLabel. `linkActivated` gives `target` back, percent-encoded.
QString htmlLink(const QString& target, const QString& html);

}  // namespace aglens::views
