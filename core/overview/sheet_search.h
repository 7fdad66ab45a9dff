#pragma once

#include "overview/sheet.h"

namespace aglens::overview {

/// A range of a column's text, and the row of its cell.
struct Match {
  int row = 0;
  int column = 0;
  Span range;
};

struct Search {
  std::string_view text;
  /// Otherwise, ASCII letters match in either case.
  bool matchesCase = false;
  bool forward = true;
  /// Whether a match that starts at `from` is passed over.
  bool skipsStart = false;
  Match from;
};

/// The next match in the real code of the open columns, row by row, going on from the other end.
std::optional<Match> findInSheet(const Sheet& sheet, const Search& search);

}  // namespace aglens::overview
