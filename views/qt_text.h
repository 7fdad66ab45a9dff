#pragma once

#include <string_view>

#include <QString>

namespace aglens {

inline QString toQt(std::string_view text) {
  return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// For menus and buttons, where "&" would mark a key.
inline QString literalLabel(QString text) {
  return text.replace('&', "&&");
}

/// For tooltips, which guess whether their text is markup.
inline QString literalTooltip(const QString& text) {
  return text.isEmpty() ? text : "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

}  // namespace aglens
