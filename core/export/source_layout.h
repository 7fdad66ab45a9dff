#pragma once

#include <unordered_set>
#include <vector>

#include "export/mapped_text.h"
#include "syntax/lex/token.h"
#include "text/source_file.h"

namespace aglens::exporting {

/// What the tree does not say of a valid file: its logical lines, indentation and comments.
class SourceLayout {
 public:
  explicit SourceLayout(const SourceFile& source);

  /// The logical line that holds `offset`, from its first token to its line end.
  [[nodiscard]] Span logicalLine(uint32_t offset) const;
  /// The indentation of that line.
  [[nodiscard]] std::string_view indentation(uint32_t offset) const;
  /// Where the comment lines directly above that line begin, or else the line itself.
  [[nodiscard]] uint32_t startWithComments(uint32_t offset) const;
  /// Where a statement begins with its decorators, or the first comment that has a line of its own
  /// between it and `after`, which is the end of a token.
  [[nodiscard]] uint32_t startOfStatements(const Node* first, uint32_t after) const;
  /// The end of the colon that ends a `def`'s header.
  [[nodiscard]] uint32_t headerEnd(const Node* function) const;
  /// The comments in `range`, which starts at the end of a token.
  [[nodiscard]] std::vector<Span> comments(Span range) const;
  [[nodiscard]] bool usesName(std::string_view name) const { return names_.contains(name); }
  /// Where the `else` or `elif` of an `if` that has one begins.
  [[nodiscard]] uint32_t elseOf(const Node* statement) const;
  /// The whole file, in which each token and each comment stands for itself.
  [[nodiscard]] const MappedText& mapped() const { return mapped_; }

 private:
  using Cursor = std::vector<syntax::Token>::const_iterator;

  [[nodiscard]] Cursor firstFrom(uint32_t offset) const;

  const SourceFile& source_;
  std::vector<syntax::Token> tokens_;
  std::unordered_set<std::string_view> names_;
  MappedText mapped_;
};

}  // namespace aglens::exporting
