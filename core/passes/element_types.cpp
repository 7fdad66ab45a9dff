#include "passes/element_types.h"

#include <algorithm>

#include "analysis/refusal.h"
#include "syntax/printer.h"

namespace aglens {

std::vector<PointId> ElementTypes::definitionsOf(const Node* name) const {
  if (!name->is(Kind::Name) || !name->original) return {};
  while (name->from != NodeId::None) name = tree_.node(name->from);
  return definitions_.definitions(names_.nameOf(name), definitions_.pointOfName(name->id));
}

void ElementTypes::declare(const Node* name, NodeList arguments) {
  for (const PointId definition : definitionsOf(name))
    declared_[{name->text, definition}] = arguments;
}

const Node* ElementTypes::find(const Node* node, std::string_view argument) const {
  const auto first = declared_.lower_bound({node->text, 0});
  if (first == declared_.end() || first->first.first != node->text) return nullptr;
  const Node* result = nullptr;
  for (const PointId definition : definitionsOf(node)) {
    const auto declaration = declared_.find({node->text, definition});
    if (declaration == declared_.end()) continue;
    const auto given = std::ranges::find(declaration->second, argument, &Node::text);
    if (given == declaration->second.end()) continue;
    const Node* value = (*given)->value();
    if (result != nullptr && unparse(result) != unparse(value)) {
      refuse(node,
             "`set_element_type` gives `{}` two values of `{}`: `{}` and `{}`. Make them agree.",
             {node->text, argument, unparse(result), unparse(value)});
    }
    result = value;
  }
  return result;
}

}  // namespace aglens
