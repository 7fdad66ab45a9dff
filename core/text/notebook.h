#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "text/span.h"

namespace aglens {

/// A Jupyter notebook's code as one text, in which each code cell stands under a heading such as
/// `# %% cell 3`. Cells are numbered from 1, and those of other types count too.
class Notebook {
 public:
  struct Cell {
    int number = 0;
    std::string code;
    /// The JSON of its `source`.
    Span stored;
  };

  /// Throws StorageFault.
  explicit Notebook(std::string json);

  [[nodiscard]] std::string text() const;
  /// The notebook with the cells of `text`. Only the `source` of changed cells is rewritten, so
  /// every other byte stays. Throws StorageFault if the headings are no longer those of `text()`.
  [[nodiscard]] std::string toJson(std::string_view text) const;

  /// A notebook without outputs that has the cells of `text`, or all of it as one cell.
  static std::string jsonFor(std::string_view text);

 private:
  std::string json_;
  std::vector<Cell> cells_;
};

struct CellHeading {
  int number = 0;
  /// The heading's line, without its line end.
  Span line;
};

std::vector<CellHeading> findCellHeadings(std::string_view text);

/// How much of `text` comes before the line end that precedes the next heading.
size_t sizeToCellEnd(std::string_view text);

}  // namespace aglens
