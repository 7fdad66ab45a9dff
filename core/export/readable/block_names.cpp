#include "export/readable/block_names.h"

#include <algorithm>
#include <set>
#include <unordered_map>

#include <fmt/core.h>

#include "export/operator_calls.h"
#include "text/escaping.h"
#include "text/words.h"

namespace aglens::exporting {
namespace {

using rewrite::NameRole;

std::string_view suffixOfHelper(NameRole role) {
  switch (role) {
    case NameRole::StateGetter: return "get_state";
    case NameRole::StateSetter: return "set_state";
    case NameRole::IfBody:
    case NameRole::LoopBody: return "body";
    case NameRole::ElseBody: return "else";
    default: return "test";
  }
}

class BlockNamer {
 public:
  BlockNamer(ExportedFunction& function, const SourceLayout& layout)
      : function_(function), layout_(layout), source_(function.converter.module().source()) {
    syntax::forEachNode(function.entry.node, [this](const Node* node) {
      if (node->is(Kind::If)) writtenIfs_[node->origin.begin] = node;
      if (node != function_.entry.node && !node->is(Kind::Attribute) && !node->is(Kind::Constant))
        writtenNames_.insert(node->text);
    });
  }

  void run() {
    std::vector<const Node*> calls;
    syntax::forEachNode(function_.root, [&](const Node* node) {
      if (node->is(Kind::FunctionDef) && isHelper(node, roleOf(node))) helpers_[node->text] = node;
      const std::string_view called = operatorCalledBy(node);
      if (called == "if_stmt" || called == "for_stmt" || called == "while_stmt")
        calls.push_back(node);
      if (node->is(Kind::With) &&
          operatorCalledBy(node->items().front()->contextExpr()) == "FunctionScope")
        headScope(node);
    });
    for (const Node* call : calls) nameStatement(call);
    // These would show the new names.
    for (const std::string_view builtin : {"dir", "locals", "vars"}) {
      if (writtenNames_.contains(builtin)) return;
    }
    syntax::forEachNode(function_.root, [this](Node* node) {
      if (!node->is(Kind::Name) && !node->is(Kind::FunctionDef)) return;
      if (const auto name = newNames_.find(node->text); name != newNames_.end())
        node->text = name->second;
    });
  }

 private:
  [[nodiscard]] NameRole roleOf(const Node* node) const {
    return function_.converter.roleOf(node->text);
  }

  /// "Line 12: if x > 0:".
  [[nodiscard]] std::string quoteLine(uint32_t offset) const {
    constexpr size_t kMostBytes = 400;
    const Span line = source_.lines().line(source_.lines().lineOf(offset));
    const std::vector<Span> comments = layout_.comments({offset, line.end});
    const bool hasComment = !comments.empty() && comments.front().begin < line.end;
    const std::string_view code =
        Span{offset, hasComment ? comments.front().begin : line.end}.of(source_.text());
    std::string place = text::describeLine(source_.locate(line.begin));
    place.front() = static_cast<char>(place.front() - 'a' + 'A');
    return place + ": " + text::escapeControlsInLine(text::trimmed(code.substr(0, kMostBytes)));
  }

  void headScope(const Node* with) {
    function_.headings[with] = quoteLine(layout_.logicalLine(with->origin.begin).begin);
  }

  /// Empty unless it is an `if` with which AutoGraph skips what follows a jump.
  [[nodiscard]] std::string_view jumpGuardedBy(const Node* call) const {
    const Node* test = call->args().front();
    if (operatorCalledBy(test) == "not_") test = test->args().front();
    if (test->is(Kind::UnaryOp)) test = test->operand();
    if (!test->is(Kind::Name) || writtenNames_.contains(test->text)) return {};
    switch (roleOf(test)) {
      case NameRole::ReturnFlag: return "`return`";
      case NameRole::BreakFlag: return "`break`";
      case NameRole::ContinueFlag: return "`break` or `continue`";
      default: return {};
    }
  }

  void nameStatement(const Node* call) {
    std::string_view keyword = operatorCalledBy(call).substr(0, operatorCalledBy(call).find('_'));
    const std::string_view jump = keyword == "if" ? jumpGuardedBy(call) : "";
    const uint32_t begin = call->origin.begin;
    const text::Location location =
        source_.locate(source_.lines().line(source_.lines().lineOf(begin)).begin);
    const std::string stem =
        freshStem(fmt::format("{}_{}", jump.empty() ? keyword : "guard", location.line));
    for (const Node* argument : call->args()) {
      const auto helper = argument->is(Kind::Name) ? helpers_.find(argument->text) : helpers_.end();
      if (helper == helpers_.end()) continue;
      const NameRole role = roleOf(argument);
      if (!writtenNames_.contains(argument->text))
        newNames_[argument->text] =
            function_.tree.keep(fmt::format("{}_{}", stem, suffixOfHelper(role)));
      if (role == NameRole::StateGetter) {
        function_.headings[helper->second] =
            jump.empty()
                ? quoteLine(begin)
                : fmt::format("Line {} and on, unless a {} has skipped it.", location.line, jump);
      } else if (role == NameRole::ElseBody && jump.empty()) {
        headElse(helper->second, begin);
      }
    }
  }

  void headElse(const Node* helper, uint32_t begin) {
    const auto written = writtenIfs_.find(begin);
    if (written == writtenIfs_.end()) return;
    if (!written->second->orElse().empty()) {
      // An `elif` has a heading of its own.
      const uint32_t keyword = layout_.elseOf(written->second);
      if (!writtenIfs_.contains(keyword)) function_.headings[helper] = quoteLine(keyword);
      return;
    }
    // The code after an `if` that returns has become its `else`.
    uint32_t first = MappedText::kNoOrigin;
    for (const Node* statement : helper->body()) {
      if (statement->origin.begin >= written->second->origin.end)
        first = std::min(first, statement->origin.begin);
    }
    if (first != MappedText::kNoOrigin) {
      function_.headings[helper] =
          fmt::format("Line {} and on, if that branch is not taken.", source_.locate(first).line);
    }
  }

  std::string freshStem(const std::string& wanted) {
    const auto isTaken = [this](const std::string& stem) {
      return std::ranges::any_of(
          std::array{"_get_state", "_set_state", "_body", "_else", "_test"},
          [&](const char* suffix) { return layout_.usesName(stem + suffix); });
    };
    while (true) {
      const int number = ++stemsGiven_[wanted];
      std::string stem = number == 1 ? wanted : fmt::format("{}_{}", wanted, number);
      if (!isTaken(stem)) return stem;
    }
  }

  ExportedFunction& function_;
  const SourceLayout& layout_;
  const SourceFile& source_;
  std::unordered_map<uint32_t, const Node*> writtenIfs_;
  std::unordered_map<std::string_view, const Node*> helpers_;
  std::unordered_map<std::string_view, std::string_view> newNames_;
  std::unordered_map<std::string, int> stemsGiven_;
  std::set<std::string_view> writtenNames_;
};

}  // namespace

void nameBlocks(ExportedFunction& function, const SourceLayout& layout) {
  BlockNamer(function, layout).run();
}

}  // namespace aglens::exporting
