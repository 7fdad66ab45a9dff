#include "syntax/parse/plain_python.h"

#include <optional>
#include <unordered_set>

#include "syntax/lex/token.h"
#include "syntax/parse/broken_functions.h"
#include "syntax/parse/notebook_cell.h"
#include "syntax/parse/parser.h"
#include "syntax/validate/compile_rules.h"
#include "syntax/validate/name_rules.h"

namespace aglens::syntax {
namespace {

/// Compiles the pieces of one file, each on its own.
class PieceCompiler {
 public:
  PieceCompiler(const SourceFile& source, Versions versions)
      : source_(source), versions_(versions) {}

  std::optional<Diagnostic> findError(const Excerpt& piece) {
    try {
      compile(piece.text());
      return std::nullopt;
    } catch (const SyntaxFault& fault) {
      return SyntaxFault(piece.toSource(fault.span()), fault.what()).in(source_).diagnostic();
    }
  }

  /// The names that the pieces have bound so far.
  [[nodiscard]] const std::unordered_set<std::string_view>& globals() const { return globals_; }

 private:
  void compile(const std::string& text) {
    Tree tree(versions_);
    const Node* root = parseText(text, tree);
    const CompileMode mode = readCompileMode(root, source_.isNotebook());
    SymbolTable table;
    declareNames(root, mode, table);
    checkCompileRules(root, mode);
    for (const std::string_view name : table.globals()) globals_.insert(names_.keep(name));
  }

  const SourceFile& source_;
  Versions versions_;
  Tree names_;
  std::unordered_set<std::string_view> globals_;
};

Span wholeOf(const SourceFile& source) {
  return {0, static_cast<uint32_t>(source.text().size())};
}

}  // namespace

Diagnostic describeSkipped(const SkippedCode& skipped) {
  Diagnostic described = skipped.error;
  described.message +=
      described.location.cell != 0 ? " (aglens skips this cell)" : " (aglens skips this function)";
  return described;
}

PlainPython notebookAsPython(const SourceFile& notebook, Versions versions) {
  const Excerpt text(notebook.text(), wholeOf(notebook));
  PieceCompiler compiler(notebook, versions);
  PlainPython python;
  uint32_t done = 0;
  const auto addCell = [&](Span range) {
    python.code.copy(text, {done, range.begin});
    done = range.end;
    auto [cell, magics] = cellAsPython({notebook.text(), range}, compiler.globals());
    const uint32_t size = cell.size();
    cell.add('\n', range.end);  // As IPython does, so that a last backslash is an error here.
    if (std::optional<Diagnostic> error = compiler.findError(cell)) {
      addAsComment(python.code, text, range);
      python.skipped.push_back({range, *std::move(error)});
    } else {
      python.code.copy(cell, {0, size});
      python.magics.insert(python.magics.end(), magics.begin(), magics.end());
    }
  };
  // Text that is being edited may have code above its first heading.
  const std::vector<text::Cell>& cells = notebook.cells();
  const uint32_t firstHeading = cells.empty() ? text.size() + 1 : cells[0].heading.begin;
  if (firstHeading > 0) addCell({0, firstHeading - 1});
  for (const text::Cell& cell : cells) addCell(cell.code);
  python.code.copy(text, {done, text.size()});
  return python;
}

PlainPython withoutBrokenFunctions(const SourceFile& source, Versions versions) {
  const Excerpt text(source.text(), wholeOf(source));
  PieceCompiler compiler(source, versions);
  const auto findError = [&](Span function) {
    const uint32_t lineBegin = source.lines().line(source.lines().lineOf(function.begin)).begin;
    Excerpt piece;
    if (lineBegin < function.begin) piece.substitute("class C:\n", {lineBegin, lineBegin});
    piece.copy(text, {lineBegin, function.end});
    piece.add('\n', function.end);
    return compiler.findError(piece);
  };
  PlainPython python{.skipped = findBrokenFunctions(source.text(), findError)};
  uint32_t done = 0;
  for (const SkippedCode& function : python.skipped) {
    python.code.copy(text, {done, function.span.begin});
    addAsComment(python.code, text, function.span);
    done = function.span.end;
  }
  python.code.copy(text, {done, text.size()});
  return python;
}

}  // namespace aglens::syntax
