#pragma once

#include <string>
#include <vector>

#include "syntax/ast.h"
#include "syntax/print/printer.h"
#include "text/mark.h"

namespace aglens::syntax {

/// How tightly an expression binds, loosest first. One that binds more loosely than its place asks
/// for gets brackets.
// clang-format off
enum class Precedence : uint8_t {
  NamedExpr, Tuple, Yield, Test, Or, And, Not, Compare,
  BitOr, BitXor, BitAnd, Shift, Sum, Term, Factor, Power, Await, Atom,
};
// clang-format on

/// The state of `unparse`. Statements are in printer.cpp, the rest in print_expressions.cpp.
class CodeWriter {
 public:
  CodeWriter(std::vector<text::Mark>* marks, Versions versions,
             std::vector<OmittedBlock>* omitted = nullptr)
      : marks_(marks),
        omitted_(omitted),
        versions_(versions),
        targetPlace_(has(versions, Trait::PrintsBareTuples) ? Precedence::Tuple
                                                            : Precedence::Test) {}

  std::string run(const Node* node);

 private:
  void write(std::string_view text) { out_ += text; }
  void write(char c) { out_ += c; }
  /// Starts a node's mark, and gives what `closeMark` needs.
  int openMark(const Node* node, bool statement = false) {
    return marks_ == nullptr ? -1 : addMark(node, statement);
  }
  void closeMark(int index) {
    if (index < 0) return;
    (*marks_)[index].range.end = static_cast<uint32_t>(out_.size());
    parent_ = (*marks_)[index].parent;
  }
  int addMark(const Node* node, bool statement);

  void newLine();
  void statement(const Node* node, bool mayBeDocstring = false);
  void statementText(const Node* node);
  void simpleStatementText(const Node* node);
  void statements(ConstNodeList body, bool mayHaveDocstring = false);
  void block(ConstNodeList body, bool mayHaveDocstring = false);
  void omit(ConstNodeList body, bool mayHaveDocstring);
  void clause(std::string_view keyword, ConstNodeList body);
  void docstring(const Node* constant);
  void definition(const Node* node);
  void ifStatement(const Node* node, std::string_view keyword);
  void tryStatement(const Node* node);
  void assignment(const Node* node);

  void expression(const Node* node, Precedence place = Precedence::Test);
  /// Writes `prefix` and the node, if there is one.
  void optional(std::string_view prefix, const Node* node, Precedence place = Precedence::Test);
  void list(ConstNodeList nodes, std::string_view separator = ", ",
            Precedence place = Precedence::Test);
  void bracketed(char open, ConstNodeList nodes, char close);
  void expressionText(const Node* node);
  void operationText(const Node* node);
  void partText(const Node* node);
  void patternText(const Node* node);
  void constant(const Node* node);
  void arguments(ConstNodeList positional, ConstNodeList keywords);
  void tupleItems(const Node* node);
  void subscript(const Node* node);
  void pairs(ConstNodeList keys, std::string_view separator, ConstNodeList values);
  void comprehension(char open, const Node* node, char close);
  void parameters(const Node* node);
  void fString(const Node* node);
  void fStringPart(const Node* node, bool inFormat);
  void field(const Node* node);

  std::string out_;
  std::vector<text::Mark>* marks_;
  std::vector<OmittedBlock>* omitted_;
  Versions versions_;
  /// Whether a tuple that is assigned to gets brackets.
  Precedence targetPlace_;
  /// Inside a field that cannot hold a backslash.
  bool avoidsBackslashes_ = false;
  int parent_ = -1;
  size_t indent_ = 0;
  bool inTryStar_ = false;
};

}  // namespace aglens::syntax
