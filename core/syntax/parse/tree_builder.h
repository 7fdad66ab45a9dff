#pragma once

#include <span>
#include <string>
#include <vector>

#include "syntax/lex/token.h"
#include "syntax/parse/concrete_tree.h"
#include "syntax/parse/mask.h"

namespace aglens::syntax {

/// Turns tree-sitter's trees of the mask's lines into the AST. It walks each, which gives the
/// line's structure, in step with the real tokens, which give text, places and blocks. So it puts
/// back what the mask left out, and refuses what tree-sitter allows and Python does not. Throws
/// SyntaxFault.
class TreeBuilder {
 public:
  TreeBuilder(std::string_view text, std::span<const Token> tokens, const Mask& mask, Tree& tree)
      : text_(text), tokens_(tokens), mask_(mask), tree_(tree) {}

  Node* module();
  /// Whether only the ends of blocks are left to read.
  [[nodiscard]] bool isAtEnd() const { return here() == tokens_.back().span.begin; }

 private:
  using Build = Node* (TreeBuilder::*)();

  /// Counts one level of the tree for as long as it lives.
  class Level {
   public:
    explicit Level(TreeBuilder& builder);
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;
    ~Level() { --builder_.depth_; }

   private:
    TreeBuilder& builder_;
  };

  struct CommaList {
    NodeList items;
    bool hasComma = false;
  };

  // The real tokens.
  [[nodiscard]] const Token& peek(size_t ahead = 0) const { return tokens_[token_ + ahead]; }
  [[nodiscard]] uint32_t here() const { return peek().span.begin; }
  const Token& advance() {
    lastEnd_ = peek().span.end;
    return tokens_[token_++];
  }
  template <typename Kind>
  bool accept(Kind kind) {
    if (!peek().is(kind)) return false;
    advance();
    return true;
  }
  template <typename Kind>
  void expect(Kind kind) {
    if (!accept(kind)) unexpected();
  }
  /// Accepts a token that is not part of any node's span.
  bool acceptLayout(Tok kind);
  void expectLayout(Tok kind);
  /// For the block of the heading that has just been read.
  void expectIndent();
  void refuseIndent() const;
  [[noreturn]] void unexpected() const;
  [[noreturn]] void fail(const std::string& message) const;
  /// Fails if the tree's Python lacks the syntax that stands at `span`.
  void need(Trait trait, Span span) const;

  /// Moves to the first node of the next line of the mask.
  void readLine();
  /// The same for a heading, but into its node of that rule. Gives the index of its end.
  uint32_t enterHeading(GrammarRule heading);

  // tree-sitter's nodes. `enter` moves into the next one, and gives the index of its end.
  [[nodiscard]] GrammarRule rule() const {
    return node_ < concrete_.size() ? concrete_[node_].rule : GrammarRule::Other;
  }
  uint32_t enter() { return concrete_[node_++].end; }
  uint32_t enter(GrammarRule expected) {
    if (rule() != expected) unexpected();
    return enter();
  }
  [[nodiscard]] bool before(uint32_t end) const { return node_ < end; }

  // New nodes. Lists grow on one stack, from a mark, so that none needs memory of its own.
  Node* start(Kind kind) { return tree_.make(kind, {here(), here()}); }
  Node* startAt(Kind kind, uint32_t begin) { return tree_.make(kind, {begin, begin}); }
  Node* finish(Node* node) const {
    node->origin.end = lastEnd_;
    return node;
  }
  NodeList collect(size_t mark);
  CommaList commaList(uint32_t end, Build item);
  /// Moves the stack's items from `mark` on, which come in pairs, into two lists.
  void collectPairs(size_t mark, NodeList& firsts, NodeList& seconds);

  // tree_builder.cpp: names.
  std::string_view word();
  std::string_view identifier();
  Node* wordNode(Kind kind);
  Node* withDottedNames(Node* value, uint32_t begin);

  // build_statements.cpp
  NodeList statements();
  void simpleLine();
  NodeList block();
  NodeList elseBlock();
  Node* simpleStatement();
  Node* expressionStatement();
  Node* assignment();
  Node* annotatedAssignment(Node* target, uint32_t begin);
  Node* augmentedAssignment();
  Node* keywordStatement(Kind kind);
  Node* nameDeclaration(Kind kind);
  Node* typeAlias();
  Node* import();
  Node* importFrom();
  Node* alias(bool dotted);
  std::string_view modulePath();

  // build_clauses.cpp
  Node* compoundStatement();
  Node* ifStatement();
  Node* forStatement();
  Node* whileStatement();
  Node* tryStatement();
  Node* handler(Node* statement, bool first);
  Node* exceptionTypes();
  Node* withStatement();
  NodeList withItems();
  Node* withItem();
  NodeList parenthesizedWithItems(uint32_t end);
  Node* definition();
  NodeList typeParameters();
  Node* typeParameter();

  // build_expressions.cpp
  Node* expression();
  Node* disjunction();
  Node* bitwiseOr();
  Node* namedExpression();
  Node* starred(Build value);
  Node* starExpression();
  Node* starNamedExpression();
  Node* starExpressions();
  Node* tupleUnlessAlone(uint32_t end, Build item);
  Node* assignedValue();
  Node* yield();
  Node* unary();
  Node* await();
  Node* binary();
  Node* comparison();
  Op comparisonOperator();
  Node* boolean();
  Node* conditional();
  Node* attribute();
  Node* subscript();
  Node* slice();
  Node* parentheses();
  Node* display(Kind kind, Tok open, Tok close);
  Node* dictionary();
  Node* comprehension(Kind kind, Tok open, Tok close);
  Node* forClause(uint32_t end);

  // build_calls.cpp
  struct ParameterList;
  Node* call();
  [[noreturn]] void failAtGeneratorBesideArguments();
  void arguments(NodeList& positional, NodeList& keywords);
  Node* argument();
  Node* plainArgument();
  /// Whether another argument or parameter follows in the list that has this end.
  [[nodiscard]] bool atItem(uint32_t end) const { return before(end) || peek().startsPlainItem; }
  Node* lambda();
  Node* parameters(bool annotated);
  void parameter(ParameterList& list);
  void separator(ParameterList& list);
  void addParameter(ParameterList& list, Node* arg, Node* value);

  // build_literals.cpp
  struct StringParts;
  Node* literal();
  /// A literal or a dotted name, from the tokens alone.
  Node* atom();
  Node* strings();
  void plainString(StringParts& parts);
  void fStringParts(StringParts& parts, bool raw);
  void field(StringParts& parts);
  void checkFieldCode(const StringParts& parts, Span code) const;
  void flushText(StringParts& parts);

  // build_patterns.cpp
  Node* matchStatement();
  Node* matchCase();
  Node* pattern();
  Node* maybeStarPattern();
  Node* asPattern();
  Node* captureOrValuePattern();
  Node* patternLiteral();
  Node* sequencePattern(Tok open, Tok close);
  Node* mappingPattern();
  Node* classPattern();
  Node* keywordPattern(Node& keyword);
  std::string_view capturedName();
  void refuseWildcard() const;

  std::string_view text_;
  std::span<const Token> tokens_;
  const Mask& mask_;
  Tree& tree_;
  size_t nextLine_ = 0;
  /// The nodes of the line that is being read.
  std::span<const ConcreteNode> concrete_;
  size_t token_ = 0;
  uint32_t node_ = 0;
  uint32_t lastEnd_ = 0;
  int depth_ = 0;
  std::vector<Node*> stack_;
};

/// Gives a target and the targets in it their context.
Node* asTarget(Node* node, Context context = Context::Store);

/// The fault for a tree that is deeper than kMaxTreeDepth.
SyntaxFault tooDeep(Span span);

}  // namespace aglens::syntax
