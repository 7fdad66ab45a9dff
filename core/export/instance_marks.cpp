#include "export/instance_marks.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "export/readable/line_wrapper.h"
#include "syntax/dotted_name.h"
#include "syntax/print/printer.h"

namespace aglens::exporting {
namespace {

constexpr std::string_view kCallMethod = "__call__";

/// `owner` for `owner.__call__ = f` and for `setattr(owner, "__call__", f)`; otherwise null.
const Node* receiverOfCallMethod(const Node* statement) {
  if (statement->is(Kind::Assign)) {
    for (const Node* target : statement->targets()) {
      if (target->is(Kind::Attribute) && target->text == kCallMethod) return target->value();
    }
  }
  const Node* call = statement->is(Kind::Expr) ? statement->value() : statement;
  const bool sets = call->is(Kind::Call) && call->func()->isName("setattr") &&
                    call->args().size() == 3 && call->args()[1]->is(Kind::Constant) &&
                    call->args()[1]->text == kCallMethod;
  return sets ? call->args()[0] : nullptr;
}

class InstanceMarker {
 public:
  InstanceMarker(const syntax::ParsedModule& module, const SourceLayout& layout,
                 const std::vector<const Node*>& converted, bool mayBeReplaced)
      : module_(module),
        layout_(layout),
        converted_(converted.begin(), converted.end()),
        mayBeReplaced_(mayBeReplaced) {
    visit(module.root(), nullptr);
  }

  std::vector<SourceEdit> edits;

 private:
  /// `type` is the class in whose own body the node stands, or null.
  void visit(const Node* node, const Node* type) {
    if (type != nullptr && givesCallMethod(node, type)) {
      insertBefore(node, "", "");
    } else if (const Node* owner = mayBeReplaced_ ? receiverOfCallMethod(node) : nullptr;
               owner != nullptr && syntax::isDottedName(owner)) {
      // On any other object, the property itself would pass for the mark.
      const std::string name = syntax::unparse(owner);
      insertBefore(node, fmt::format("if __import__(\"inspect\").isclass({}):", name), name + '.');
    }
    if (converted_.contains(node) || !node->holdsStatements()) return;
    if (node->isDefinition()) type = node->is(Kind::ClassDef) ? node : nullptr;
    syntax::forEachChild(node, [&](const Node* child) { visit(child, type); });
  }

  [[nodiscard]] bool givesCallMethod(const Node* statement, const Node* type) const {
    if (statement->is(Kind::Assign)) {
      return (mayBeReplaced_ || converted_.contains(statement->value())) &&
             std::ranges::any_of(statement->targets(),
                                 [](const Node* target) { return target->isName(kCallMethod); });
    }
    if (!statement->is(Kind::FunctionDef) || statement->text != kCallMethod) return false;
    // A decorator, a base or a metaclass may put a wrapper in its place.
    const bool mayBeWrapped = !statement->decorators().empty() || !type->decorators().empty() ||
                              !type->bases().empty() || !type->keywords().empty();
    return converted_.contains(statement) || (mayBeReplaced_ && mayBeWrapped);
  }

  void insertBefore(const Node* statement, std::string_view condition, std::string_view prefix) {
    const bool isDecorated = statement->isDefinition() && !statement->decorators().empty();
    const uint32_t begin = (isDecorated ? statement->decorators()[0] : statement)->origin.begin;
    const uint32_t offset = layout_.logicalLine(begin).begin;
    const MappedText code(
        fmt::format("{}autograph_info__ = {}property(lambda self: "
                    "self.__class__.__call__.autograph_info__)",
                    prefix, module_.definesGlobal("property") ? "__import__(\"builtins\")." : ""),
        begin);
    if (!statement->isDefinition() && offset != begin) {
      if (condition.empty()) edits.push_back({{begin, begin}, {code.text() + "; ", begin}});
      return;
    }
    const std::string indent(layout_.indentation(offset));
    const std::string margin = indent + (condition.empty() ? "" : "    ");
    MappedText text("# Added by aglens, so that TensorFlow does not convert `__call__` twice.\n",
                    offset);
    if (!condition.empty()) text.append(indent).append(condition).append("\n");
    appendWrappedStatement(text.append(margin), code, {0, code.size()}, margin);
    text.append(statement->isDefinition() ? "\n\n" : "\n").append(indent);
    edits.push_back({{offset, offset}, std::move(text)});
  }

  const syntax::ParsedModule& module_;
  const SourceLayout& layout_;
  std::set<const Node*> converted_;
  bool mayBeReplaced_;
};

}  // namespace

std::vector<SourceEdit> instanceMarks(const syntax::ParsedModule& module,
                                      const SourceLayout& layout,
                                      const std::vector<const Node*>& converted,
                                      bool mayBeReplaced) {
  return InstanceMarker(module, layout, converted, mayBeReplaced).edits;
}

}  // namespace aglens::exporting
