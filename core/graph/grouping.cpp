#include "graph/grouping.h"

#include <algorithm>

#include "graph/folding.h"
#include "graph/labels.h"
#include "graph/tidying.h"

namespace aglens::graph {
namespace {

/// Below this, ops are nested only by the bodies that hold them.
constexpr size_t kMaxGroupDepth = 100;
constexpr int kFewArguments = 3;

/// One level of the groups that an op belongs in.
struct Level {
  Box::Kind kind = Box::Kind::Statement;
  /// For a call, the function's definition.
  Site site;
  std::string name;

  auto operator<=>(const Level&) const = default;
};
using Levels = std::vector<Level>;

class Grouper {
 public:
  Grouper(const recording::Recording& run, size_t trace, CodeOutline& code, const Folding& folding)
      : trace_(run.traces[trace]),
        traced_(run.functions[trace_.function].site),
        graph_(*trace_.graph),
        code_(code),
        folding_(folding),
        boxOfOp_(graph_.ops.size()),
        boxOfBody_(graph_.bodies.size()),
        arguments_(graph_.bodies.front().inputs.begin(), graph_.bodies.front().inputs.end()),
        hasManyArguments_(std::ranges::count_if(arguments_, [this](size_t op) {
                            return !graph_.ops[op].isCaptured;
                          }) > kFewArguments) {}

  /// The boxes have their children, in the order of their first ops, and no more.
  std::vector<Box> group() {
    for (size_t op = 0; op < graph_.ops.size(); ++op) {
      if (!folding_.isFolded[op]) place(op);
    }
    const bool returns = !graph_.bodies.front().outputs.empty();
    const size_t result = returns ? add(0, {.kind = Box::Kind::Result}) : 0;
    for (size_t op = 0; op < graph_.ops.size(); ++op) {
      if (!folding_.isFolded[op]) continue;
      const size_t body = graph_.ops[op].body;
      std::optional<size_t> host = folding_.host[op];
      // A constant that nothing uses still counts among the ops of its line.
      const auto neighbour = firstOfFrame_.find({body, graph_.ops[op].frame});
      if (!host && graph_.ops[op].type == "Const" && neighbour != firstOfFrame_.end())
        host = neighbour->second;
      const size_t otherwise = body == 0 && !graph_.siteOf(op) ? result : boxOfBody_[body];
      boxes_[host ? boxOfOp_[*host] : otherwise].folded.push_back(op);
    }
    return std::move(boxes_);
  }

 private:
  size_t add(size_t parent, Box box) {
    boxes_[parent].children.push_back(boxes_.size());
    depths_.push_back(depths_[parent] + 1);
    boxes_.push_back(std::move(box));
    return boxes_.size() - 1;
  }

  size_t enter(size_t parent, const Level& level) {
    if (depths_[parent] >= kMaxGroupDepth) return parent;
    const auto [known, isNew] = groups_.try_emplace({parent, level});
    if (isNew) known->second = add(parent, {level.kind, level.site, level.name});
    return known->second;
  }

  [[nodiscard]] Box::Kind kindOf(size_t op) const {
    const Op& made = graph_.ops[op];
    if (!made.bodies.empty()) return Box::Kind::Control;
    if (!made.variable.empty()) return Box::Kind::Variable;
    if (made.isCaptured) return Box::Kind::Captured;
    return arguments_.contains(op) ? Box::Kind::Argument : Box::Kind::Op;
  }

  void place(size_t op) {
    const Op& made = graph_.ops[op];
    const Box::Kind kind = kindOf(op);
    Levels levels = levelsWithinBody(op);
    // An If, and what it captures, stands beside the ops of its test and not among them.
    const bool isHeading = kind != Box::Kind::Op && code_.statementAt(graph_.siteOf(op)).form !=
                                                        CodeOutline::Statement::Form::Other;
    if (isHeading && !levels.empty()) levels.pop_back();
    size_t parent = boxOfBody_[made.body];
    for (const Level& level : levels) parent = enter(parent, level);
    if (!isHeading && kind != Box::Kind::Argument) parent = enterScopes(parent, made.name);
    if (kind == Box::Kind::Argument && hasManyArguments_)
      parent = enter(parent, {Box::Kind::Scope, {}, "arguments"});
    boxOfOp_[op] = add(parent, {.kind = kind, .site = graph_.siteOf(op), .op = op});
    if (kind == Box::Kind::Op && made.frame) firstOfFrame_.try_emplace({made.body, made.frame}, op);
    for (const size_t body : made.bodies)
      boxOfBody_[body] = add(boxOfOp_[op], {.kind = Box::Kind::Body, .body = body});
  }

  size_t enterScopes(size_t parent, std::string_view name) {
    for (size_t slash = 0; (slash = name.find('/')) != std::string_view::npos;) {
      parent = enter(parent, {Box::Kind::Scope, {}, std::string(name.substr(0, slash))});
      name.remove_prefix(slash + 1);
    }
    return parent;
  }

  /// Without the levels that the box of its If or While already stands for.
  Levels levelsWithinBody(size_t op) {
    Levels levels = levelsOf(graph_.ops[op].frame);
    const std::optional<size_t> owner = graph_.parentOf(op);
    if (!owner) return levels;
    const Levels& outer = levelsOf(graph_.ops[*owner].frame);
    levels.erase(levels.begin(), std::ranges::mismatch(levels, outer).in1);
    if (!levels.empty() && !outer.empty() && levels.front().site == outer.back().site)
      levels.erase(levels.begin());
    return levels;
  }

  const Levels& levelsOf(std::optional<size_t> frame) {
    const auto [known, isNew] = levels_.try_emplace(frame);
    Levels& levels = known->second;
    if (!isNew) return levels;
    for (const CodeOutline::Statement* statement : callsTo(frame)) {
      const Site definition{statement->site.file, statement->definition};
      const bool isLambda = statement->hasLambda && !definition;
      if (!levels.empty() || (definition != traced_ && statement->site != traced_)) {
        levels.push_back({Box::Kind::Call, isLambda ? statement->site : definition,
                          isLambda ? "lambda" : statement->function});
      }
      for (const int line : statement->loops) {
        if (!becameGraph({definition.file, line}))
          levels.push_back({Box::Kind::Unrolled, {definition.file, line}});
      }
      levels.push_back({Box::Kind::Statement, statement->site});
    }
    return levels;
  }

  /// The statement at which each of the user's functions stood. AutoGraph makes a function of each
  /// branch and loop body, so one call has a frame for each of those that it is in.
  std::vector<const CodeOutline::Statement*> callsTo(std::optional<size_t> frame) {
    std::vector<const CodeOutline::Statement*> calls;
    for (const Site site : graph_.stackOf(frame)) {
      const CodeOutline::Statement& statement = code_.statementAt(site);
      const CodeOutline::Statement* last = calls.empty() ? nullptr : calls.back();
      const bool isSameCall =
          last != nullptr && last->site.file == site.file &&
          last->definition == statement.definition &&
          (statement.definition == 0 ? last->site == statement.site
                                     : last->site <= statement.site || statement.hasLambda);
      if (isSameCall) calls.pop_back();
      calls.push_back(&statement);
    }
    return calls;
  }

  [[nodiscard]] bool becameGraph(Site loop) const {
    const auto found = trace_.statements.find(loop);
    return found != trace_.statements.end() && found->second.python == 0;
  }

  const recording::Trace& trace_;
  Site traced_;
  const OpGraph& graph_;
  CodeOutline& code_;
  const Folding& folding_;
  std::vector<Box> boxes_{1};
  std::vector<size_t> depths_{0};
  std::vector<size_t> boxOfOp_;
  std::vector<size_t> boxOfBody_;
  std::set<size_t> arguments_;
  bool hasManyArguments_;
  std::map<std::pair<size_t, Level>, size_t> groups_;
  std::map<std::optional<size_t>, Levels> levels_;
  /// The first op that is shown of each body and frame.
  std::map<std::pair<size_t, std::optional<size_t>>, size_t> firstOfFrame_;
};

void linkTensor(Boxes& boxes, const Folding& folding, TensorRef tensor, size_t to) {
  const OpGraph& graph = *boxes.graph;
  const auto link = [&](TensorRef source) {
    const Op& maker = graph.ops[source.op];
    boxes.links.push_back({boxes.boxOfOp[source.op], to, source,
                           maker.variable.empty() ? maker.outputs[source.output] : maker.holds});
  };
  if (!folding.isFolded[tensor.op]) link(tensor);
  std::ranges::for_each(folding.sources[tensor.op], link);
}

void linkBoxes(Boxes& boxes, const Folding& folding) {
  const OpGraph& graph = *boxes.graph;
  for (size_t box = 0; box < boxes.size(); ++box) {
    if (boxes[box].kind == Box::Kind::Result) {
      for (const TensorRef output : graph.bodies.front().outputs)
        linkTensor(boxes, folding, output, box);
    }
    const std::optional<size_t> op = boxes[box].op;
    if (!op) continue;
    for (const TensorRef input : graph.ops[*op].inputs) linkTensor(boxes, folding, input, box);
    for (const size_t before : graph.ops[*op].controlInputs) {
      if (!folding.isFolded[before]) boxes.links.push_back({boxes.boxOfOp[before], box});
    }
  }
}

}  // namespace

Boxes groupOps(const recording::Recording& run, size_t trace, Noise noise) {
  Boxes boxes{.trace = trace, .graph = run.traces[trace].graph};
  const OpGraph& graph = *boxes.graph;
  CodeOutline code(run);
  const Folding folding = noise == Noise::Folded ? foldNoise(graph, code) : foldNothing(graph);
  boxes.all = tidied(Grouper(run, trace, code, folding).group());
  boxes.boxOfOp.resize(graph.ops.size());
  for (size_t box = 0; box < boxes.size(); ++box) {
    if (const std::optional<size_t> op = boxes[box].op) boxes.boxOfOp[*op] = box;
    for (const size_t op : boxes[box].folded) boxes.boxOfOp[op] = box;
  }
  for (const OpGraph::Frame& frame : graph.frames)
    boxes.statementOfFrame.push_back(code.statementAt(frame.site).site);
  linkBoxes(boxes, folding);
  labelBoxes(boxes, run, code);
  return boxes;
}

}  // namespace aglens::graph
