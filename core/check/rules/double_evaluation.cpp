#include "check/inspection.h"
#include "check/rules.h"

namespace aglens::check {
namespace {

bool mayHaveEffect(const Inspection& at, const Node* node) {
  if (!node->is(Kind::Call)) return node->is(Kind::NamedExpr);
  const std::string_view word = calleeWord(node);
  if (isAnyOf(word, {"len", "abs", "int", "float", "ord", "round", "type", "str"})) {
    return !at.index.isBuiltin(node->func(), word);
  }
  const std::string path = at.index.resolve(node->func()).path;
  const bool isMath = path.starts_with("tensorflow.") || path.starts_with("numpy.") ||
                      path.starts_with("math.") || path.starts_with("keras.ops.");
  return !isMath || path.find("random") != std::string::npos || word.starts_with("assign") ||
         word.ends_with("_function");
}

}  // namespace

void findDoubleEvaluations(Inspection& at) {
  for (const Node* chain : at.each(Kind::Compare)) {
    for (const Node* middle : chain->comparators().first(chain->comparators().size() - 1)) {
      const auto hasEffect = [&](const Node* node) { return mayHaveEffect(at, node); };
      if (findNode(middle, hasEffect) == nullptr) continue;
      at.report(middle, at.blame("logical_expressions", chain),
                say("AutoGraph splits this chained comparison in two, so {} is evaluated twice.",
                    {at.quote(middle)}),
                say("Assign it to a variable first."));
    }
  }
}

}  // namespace aglens::check
