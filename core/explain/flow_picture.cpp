#include "explain/flow_picture.h"

#include "explain/abridgements.h"
#include "explain/wording.h"
#include "passes/pass_context.h"
#include "syntax/print/printer.h"

namespace aglens::explain {
namespace {

constexpr size_t kBlockCodeLimit = 400;

using Headers = std::unordered_map<const Node*, std::string>;

/// The words that stand before a point's own code.
Headers headersOfPoints(const Node* root) {
  Headers headers;
  syntax::forEachNode(root, [&](const Node* node) {
    if (node->is(Kind::If) || node->is(Kind::While)) {
      headers[node->test()] = node->is(Kind::If) ? "if " : "while ";
    } else if (node->is(Kind::For)) {
      headers[node->iter()] = "for " + syntax::unparse(node->target()) + " in ";
      if (node->extraTest() != nullptr) headers[node->extraTest()] = "extra test: ";
    } else if (node->is(Kind::WithItem)) {
      headers[node] = "with ";
    }
  });
  return headers;
}

std::string functionLabel(const Node* function) {
  return function->is(Kind::Lambda) ? "lambda" : std::string(function->text);
}

std::string codeOfPoint(const pipeline::Recording& recording, const Node* node,
                        const Node* function, Headers& headers) {
  if (node->is(Kind::Arguments)) return functionLabel(function) + "(" + syntax::unparse(node) + ")";
  if (node->is(Kind::FunctionDef)) return "def " + std::string(node->text);
  if (node->is(Kind::ClassDef)) return "class " + std::string(node->text);
  return headers[node] + abridgedCode(recording, node);
}

/// Globals and builtins are live almost everywhere, and would crowd out the variables.
analysis::NameSet variablesOf(const analysis::FlowFacts& facts,
                              const passes::PassContext& context) {
  const analysis::NameTable& names = context.names;
  analysis::NameSet variables;
  for (const analysis::FlowGraphs::Graph& graph : facts.flow.graphs()) {
    facts.activity.of(graph.function, analysis::ScopePart::Rest)
        .bound.forEach([&](analysis::NameId name) {
          if (!names[name].isComposite() &&
              !rewrite::isMachinery(context.namer.roleOf(names[name].word)))
            variables.insert(name);
        });
  }
  return variables;
}

}  // namespace

trace::FlowGraph flowGraphAt(pipeline::Recording& recording, FactsCache& cache,
                             trace::Position position) {
  const pipeline::Recording::Stage& at = recording.stages().at(position.stage);
  const bool showsInput = position.stage > 0 && (at.spec->reads == pipeline::Reads::Flow ||
                                                 static_cast<size_t>(position.step) < at.steps);
  const size_t stage = position.stage - (showsInput ? 1 : 0);
  const analysis::FlowFacts* facts = cache.after(stage).flow.get();
  trace::FlowGraph picture;
  if (facts == nullptr) return picture;

  const analysis::NameTable& names = recording.converter().context()->names;
  const analysis::NameSet variables = variablesOf(*facts, *recording.converter().context());
  Headers headers = headersOfPoints(recording.treeAtEndOf(stage));
  const analysis::FlowGraphs& flow = facts->flow;
  for (const analysis::FlowGraphs::Graph& graph : flow.graphs())
    picture.functions.push_back(functionLabel(graph.function));
  for (analysis::PointId id = 0; id < flow.points().size(); ++id) {
    const analysis::FlowGraphs::Point& point = flow.points()[id];
    const analysis::NameSet& live = facts->liveness.liveAt(id);
    const Node* function = flow.graphs()[point.graph].function;
    picture.blocks.push_back(
        {point.node->is(Kind::Arguments) ? function->id : point.node->id,
         oneLine(codeOfPoint(recording, point.node, function, headers), kBlockCodeLimit),
         names.spellSorted(live - (live - variables)), static_cast<int>(point.graph),
         !point.node->isStatement() && flow.successors(id).size() > 1});
    for (const analysis::PointId next : flow.successors(id))
      picture.edges.push_back({static_cast<int>(id), static_cast<int>(next)});
  }
  return picture;
}

}  // namespace aglens::explain
