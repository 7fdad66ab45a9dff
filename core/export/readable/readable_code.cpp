#include "export/readable/readable_code.h"

#include <algorithm>

#include <fmt/core.h>

#include "export/module_preamble.h"
#include "export/operator_calls.h"
#include "export/readable/block_names.h"
#include "export/readable/markers.h"
#include "pipeline/portable_strings.h"
#include "syntax/print/printer.h"

namespace aglens::exporting {
namespace {

constexpr size_t kWidestField = 44;

/// Takes out the operators that are certain to do nothing.
class Unwrapper {
 public:
  Unwrapper(ExportedFunction& function, const PlainCalls& calls, const Markers& markers)
      : function_(function), calls_(calls), markers_(markers) {}

  void visit(Node*& slot) {
    Node* node = slot;
    const std::string_view called = operatorCalledBy(node);
    const bool isPlain = called == "converted_call" && calls_.isPlain(node, function_);
    syntax::forEachChild(node, [this](Node*& child) { visit(child); });
    if (isPlain) {
      slot = PlainCalls::unwrapped(node, function_.tree);
    } else if (called == "ld" && !mayHoldMarker(node->args().front())) {
      slot = node->args().front();
    } else if (called == "ConversionOptions" && hasUsualOptions(node)) {
      syntax::Tree& tree = function_.tree;
      slot = tree.make(Kind::Name, node->origin,
                       tree.keep(fmt::format("{}{}", kOperatorsName, kUsualOptionsName)));
      function_.namesUsualOptions = true;
    }
    for (const Field field : node->fields()) {
      if (syntax::isBlock(field)) dropReloads(node->slot(field).list);
    }
  }

 private:
  [[nodiscard]] bool mayHoldMarker(const Node* name) const {
    return markers_.reads.contains(name) || (markers_.escape && !calls_.isFixed(name, function_));
  }

  static bool hasUsualOptions(const Node* call) {
    return syntax::unparse(call) == fmt::format("ag__.ConversionOptions({})", kUsualOptions);
  }

  /// `x = ag__.ld(x)` stood before `x += 1`.
  static void dropReloads(NodeList& block) {
    size_t kept = 0;
    for (size_t index = 0; index < block.size(); ++index) {
      const Node* node = block[index];
      const bool isReload = node->is(Kind::Assign) && node->value()->is(Kind::Name) &&
                            node->targets().size() == 1 &&
                            node->targets().front()->isName(node->value()->text) &&
                            index + 1 < block.size() && block[index + 1]->is(Kind::AugAssign) &&
                            block[index + 1]->target()->isName(node->value()->text);
      if (!isReload) block[kept++] = block[index];
    }
    block = block.first(kept);
  }

  ExportedFunction& function_;
  const PlainCalls& calls_;
  const Markers& markers_;
};

}  // namespace

void makeReadable(std::deque<ExportedFunction>& functions, const PlainCalls& calls,
                  const SourceLayout& layout) {
  std::vector<Markers> markers;
  markers.reserve(functions.size());
  for (ExportedFunction& function : functions) markers.push_back(findMarkers(function));
  const bool escape = std::ranges::any_of(markers, &Markers::escape);
  for (size_t index = 0; index < functions.size(); ++index) {
    ExportedFunction& function = functions[index];
    markers[index].escape = escape;
    Unwrapper(function, calls, markers[index]).visit(function.root);
    nameBlocks(function, layout);
    pipeline::makeStringsPortable(function.root, function.tree, kWidestField);
  }
}

}  // namespace aglens::exporting
