#include "explain/history.h"

#include <set>

#include "explain/wording.h"
#include "syntax/print/printer.h"

namespace aglens::explain {
namespace {

/// Only a huge literal comes near this. All else is shown whole.
constexpr size_t kEntryLimit = 2000;

/// A compound statement's first line says enough, but for the `try` that stands for a `return`.
std::string summaryOf(const Node* node) {
  if (node == nullptr) return "(removed)";
  if (node->is(Kind::Sequence) || (node->is(Kind::Try) && node->isGenerated())) {
    std::string statements;
    for (const Node* statement : node->body())
      statements.append(statements.empty() ? "" : "; ")
          .append(summaryOf(statement))
          .append(statement->holdsBlock() ? " …" : "");
    return oneLine(statements, kEntryLimit);
  }
  std::string code = syntax::unparse(node);
  if (node->holdsBlock()) code = code.substr(0, code.find('\n'));
  if (node->find(Field::ExtraTest) != nullptr)
    code += " while " + syntax::unparse(node->extraTest());
  return oneLine(code, kEntryLimit);
}

/// Whether a step acts on a part of the user's node, other than a statement nested in it.
bool actsOnPartOf(const Node* node, const trace::StepInfo& step) {
  return node->origin.contains(step.origin) && step.statement.contains(node->origin);
}

}  // namespace

NodeId resultOf(const rewrite::RecordedStep& step) {
  if (step.result == nullptr) return NodeId::None;
  return (step.result->is(Kind::Sequence) ? step.result->body().front() : step.result)->id;
}

std::vector<trace::HistoryEntry> historyOf(pipeline::Recording& recording,
                                           const std::vector<trace::StepInfo>& steps,
                                           const Node* node) {
  const syntax::Tree& tree = recording.converter().tree();
  std::set<size_t> numbers;
  const Node* ancestor = node;
  for (; ancestor->isGenerated(); ancestor = tree.node(ancestor->from))
    numbers.insert(ancestor->step);

  std::set<size_t> descending;
  for (size_t number = node->step + 1; number <= steps.size(); ++number) {
    const rewrite::RecordedStep& step = recording.steps()[number - 1];
    const bool isPartOfSameResult =
        node->isStatement() && node->isGenerated() && step.cause->step == node->step;
    if (step.subject == node || step.cause == node || descending.contains(step.cause->step) ||
        isPartOfSameResult || (!node->isGenerated() && actsOnPartOf(node, steps[number - 1]))) {
      descending.insert(number);
    }
  }
  numbers.merge(descending);

  std::string_view written = ancestor->origin.of(recording.converter().module().source().text());
  if (ancestor->holdsBlock()) written = written.substr(0, written.find('\n'));
  std::vector<trace::HistoryEntry> entries{{0, ancestor->id, oneLine(written, kEntryLimit)}};
  for (const size_t number : numbers) {
    if (number > steps.size()) break;
    recording.treeAtStep(number);
    entries.push_back({static_cast<int>(number), steps[number - 1].result,
                       summaryOf(recording.steps()[number - 1].result)});
  }
  return entries;
}

}  // namespace aglens::explain
