#pragma once

class QString;

namespace aglens::views {

/// A view that the find bar can search, although it is no `CodeView`.
class Searchable {
 public:
  virtual ~Searchable() = default;

  /// Shows the next match, and tells whether there is one. An empty text clears it.
  virtual bool findText(const QString& text, bool matchCase, bool forward, bool pastCurrent) = 0;
};

}  // namespace aglens::views
