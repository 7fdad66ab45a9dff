#include "check/output_facts.h"

#include <charconv>

#include "check/patterns.h"

namespace aglens::check {

bool OutputFacts::Block::carries(std::string_view name) const {
  return std::ranges::count(state, name) != 0;
}

OutputFacts::OutputFacts(const Node* function) {
  forEachNode(function, [this](const Node* node) {
    if (!isGenerated(node)) {
      if (node->is(Kind::Call) || node->is(Kind::IfExp)) {
        unconverted_[keyOf(node->origin)] = node->kind;
      }
    } else if (node->is(Kind::Call)) {
      noteOperator(node);
    } else if (node->is(Kind::Assign) && calleeWord(node->value()) == "Undefined") {
      blocks_[keyOf(node->origin)].undefined.push_back(node->targets().front());
    }
  });
}

void OutputFacts::noteOperator(const Node* call) {
  const std::string_view word = calleeWord(call);
  if (call->func()->is(Kind::Name) && isAnyOf(word, {"dict", "tuple"})) {
    if (call->func()->origin == call->origin) packingCalls_.push_back(call);
  } else if (isAnyOf(word, {"if_stmt", "while_stmt", "for_stmt"}) && call->args().size() >= 6) {
    const Node* names = call->args()[call->args().size() - 2];
    if (!names->is(Kind::Tuple)) return;
    Block& block = blocks_[keyOf(call->origin)];
    for (const Node* name : names->elts()) block.state.push_back(name->text);
    block.outputCount = block.state.size();
    const std::string_view count = call->args().back()->text;
    std::from_chars(count.data(), count.data() + count.size(), block.outputCount);
  }
}

const OutputFacts::Block* OutputFacts::blockOf(const Node* statement) const {
  const auto found = blocks_.find(keyOf(statement->origin));
  return found == blocks_.end() ? nullptr : &found->second;
}

bool OutputFacts::isUnconverted(const Node* node) const {
  const auto found = unconverted_.find(keyOf(node->origin));
  return found != unconverted_.end() && found->second == node->kind;
}

}  // namespace aglens::check
