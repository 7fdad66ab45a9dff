#include "graph/labels.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "recording/locations.h"
#include "recording/steps.h"
#include "text/escaping.h"
#include "text/words.h"

namespace aglens::graph {
namespace {

constexpr size_t kTitleLength = 34;
constexpr size_t kValueLength = 16;

/// It counts bytes, and cuts between characters.
std::string shortened(std::string_view text, size_t length = kTitleLength) {
  if (text.size() <= length + 1) return text::escapeControlsInLine(text);
  while (length > 0 && (static_cast<unsigned char>(text[length]) & 0xC0U) == 0x80U) --length;
  return text::escapeControlsInLine(text::trimmed(text.substr(0, length))) + "…";
}

std::string dotted(const std::string& first, const std::string& second) {
  return first.empty() || second.empty() ? first + second : first + " · " + second;
}

size_t lastOuterBracket(std::string_view code) {
  size_t last = std::string_view::npos;
  int depth = 0;
  for (size_t place = 0; place < code.size(); ++place) {
    if (code[place] == '(' && depth++ == 0) last = place;
    if (code[place] == ')') --depth;
  }
  return last;
}

class Labeller {
 public:
  Labeller(Boxes& boxes, const recording::Recording& run, CodeOutline& code)
      : boxes_(boxes), graph_(*boxes.graph), run_(run), code_(code) {}

  void label(size_t index) {
    Box& box = boxes_.all[index];
    const std::string ops = text::counted(box.opCount, "op");
    box.subtitle = dotted(lineOf(box.site), ops);
    switch (box.kind) {
      case Box::Kind::Graph: box.title = functionOf(boxes_.trace); break;
      case Box::Kind::Call:
        box.title = shortened(box.name.empty() ? "<module>" : box.name) + "()";
        break;
      case Box::Kind::Scope: box.title = shortened(box.name); break;
      case Box::Kind::Statement: labelStatement(box); break;
      case Box::Kind::Unrolled:
        box.title = codeOn(box.site);
        box.subtitle = dotted(dotted(lineOf(box.site), iterationsOf(box.site)), ops);
        break;
      case Box::Kind::Run: labelRun(box); break;
      case Box::Kind::Body: labelBody(index); break;
      case Box::Kind::Result:
        box.title = "result";
        box.subtitle.clear();
        break;
      default:
        if (box.op) labelOp(box, graph_.ops[*box.op]);
    }
  }

 private:
  [[nodiscard]] std::string lineOf(Site site) const {
    return site ? nameOfLine(run_, boxes_.trace, site) : "";
  }

  [[nodiscard]] std::string functionOf(size_t trace) const {
    return shortened(run_.functions[run_.traces[trace].function].name);
  }

  [[nodiscard]] std::string codeOn(Site site) const {
    if (!site) return {};
    const SourceFile& file = *run_.files[site.file];
    std::string_view line = file.lines().line(site.line).of(file.text());
    line = text::trimmed(line.substr(0, line.find("  #")));
    if (line.ends_with(':')) line.remove_suffix(1);
    // The function that is called says more than the start of its arguments.
    const size_t bracket = lastOuterBracket(line.substr(0, kTitleLength + 1));
    if (bracket != std::string_view::npos && bracket > kTitleLength / 3 &&
        (line.size() > kTitleLength || bracket + 1 == line.size()))
      return shortened(line.substr(0, bracket)) + "(…)";
    return shortened(line);
  }

  void labelStatement(Box& box) const {
    box.title = codeOn(box.site);
    const auto typeOf = [&](size_t child) {
      const Box& each = boxes_[child];
      return each.kind == Box::Kind::Op && each.op ? graph_.ops[*each.op].type : "";
    };
    const std::string type = box.isGroup() ? typeOf(box.children.front()) : "";
    if (!type.empty() &&
        std::ranges::all_of(box.children, [&](size_t child) { return typeOf(child) == type; }))
      box.subtitle =
          dotted(lineOf(box.site), fmt::format("{} × {}", shortened(type), box.children.size()));
  }

  /// A loop that ran several times has only its total.
  [[nodiscard]] std::string iterationsOf(Site loop) const {
    const recording::Trace& trace = run_.traces[boxes_.trace];
    int64_t iterations = 0;
    int64_t runs = 0;
    if (const auto converted = trace.statements.find(loop); converted != trace.statements.end()) {
      iterations = converted->second.iterations;
      runs = converted->second.python;
    } else if (const Site first{loop.file, code_.statementAt(loop).firstInBody};
               first != loop && trace.lines.contains(first) && trace.lines.contains(loop)) {
      iterations = trace.lines.at(first).runs;
      runs = trace.lines.at(loop).runs;
    }
    if (iterations == 0) return "unrolled";
    return fmt::format("unrolled × {}{}", iterations,
                       runs > 1 ? fmt::format(" in {} runs", runs) : "");
  }

  void labelRun(Box& box) const {
    const auto nameOf = [&](bool isFirst) {
      const Box* end = &box;
      while (end->kind == Box::Kind::Run)
        end = &boxes_[isFirst ? end->children.front() : end->children.back()];
      const bool isOp = end->op && !end->isTerminal();
      if (!isOp && end->site) return lineOf(end->site);
      if (isOp && !end->name.empty()) return shortened(end->name, kTitleLength / 2);
      const std::string& name = isOp ? graph_.ops[*end->op].name : end->title;
      return shortened(name.substr(name.rfind('/') + 1), kTitleLength / 2);
    };
    box.title = nameOf(true) + " to " + nameOf(false);
  }

  void labelBody(size_t index) {
    using enum OpGraph::Body::Role;
    Box& box = boxes_.all[index];
    const std::vector<size_t>& siblings = boxes_[box.parent].children;
    switch (graph_.bodies[box.body].role) {
      case Then: box.title = "then"; break;
      case Else: box.title = "else"; break;
      case Condition: box.title = "condition"; break;
      case Case:
        box.title =
            fmt::format("branch {}", std::ranges::lower_bound(siblings, index) - siblings.begin());
        break;
      default: box.title = "body";
    }
    if (box.isGroup()) return;
    const bool counts = graph_.bodies[box.body].role == Condition;
    box.subtitle = counts ? "while items are left" : describeOutputs(graph_.bodies[box.body]);
    if (counts &&
        code_.statementAt(boxes_[box.parent].site).form != CodeOutline::Statement::Form::For)
      box.subtitle = "tests a loop variable";
  }

  /// For a body whose ops are all folded away.
  [[nodiscard]] std::string describeOutputs(const OpGraph::Body& body) const {
    constexpr size_t kMaxGiven = 3;
    std::vector<std::string> constants;
    for (const TensorRef output : body.outputs) {
      size_t op = output.op;
      while (graph_.ops[op].type == "Identity" && !graph_.ops[op].inputs.empty() &&
             graph_.ops[op].inputs.front().op < op)
        op = graph_.ops[op].inputs.front().op;
      if (graph_.ops[op].type != "Const") continue;
      const OpGraph::Attributes& attributes = graph_.attributes[graph_.ops[op].attributes];
      if (constants.size() < kMaxGiven)
        constants.push_back(attributes.contains("value") ? attributes.at("value") : "a constant");
      else if (constants.size() == kMaxGiven)
        constants.emplace_back("…");
    }
    if (constants.empty()) return "only passes values on";
    return fmt::format("gives {}", fmt::join(constants, ", "));
  }

  /// The first line that an If guards, if AutoGraph put it after a jump and the replay has that.
  [[nodiscard]] Site lineGuardedBy(const Op& op) const {
    const auto& steps = run_.traces[boxes_.trace].steps;
    if (!steps || !op.step || *op.step >= steps->steps.size()) return {};
    const recording::Step& step = steps->steps[*op.step];
    return step.kind == recording::Step::Kind::Guard ? step.site : Site();
  }

  /// TensorFlow gives the line of a loop to the If with which it looks for a jump.
  [[nodiscard]] bool testsForJump(size_t op) const {
    const Site site = graph_.siteOf(op);
    const CodeOutline::Statement& loop = code_.statementAt(site);
    if (!graph_.ops[op].type.ends_with("If") || loop.firstInBody <= site.line) return false;
    while (const std::optional<size_t> owner = graph_.parentOf(op)) {
      const OpGraph::Body::Role role = graph_.bodies[graph_.ops[op].body].role;
      if (role == OpGraph::Body::Role::Loop) return graph_.siteOf(*owner) == site;
      // The condition of a `while` has the user's own test.
      if (role == OpGraph::Body::Role::Condition)
        return loop.form == CodeOutline::Statement::Form::For;
      op = *owner;
    }
    return false;
  }

  void labelOp(Box& box, const Op& op) const {
    const std::string type =
        op.outputs.empty() ? "" : shortened(graph_.tensors[op.outputs.front()]);
    box.title = shortened(op.type);
    if (box.kind == Box::Kind::Control) {
      if (box.title.starts_with("Stateless")) box.title.erase(0, box.title.rfind("less") + 4);
      const std::string code = testsForJump(box.op.value_or(0))
                                   ? "unless the loop has jumped"
                                   : codeOn(code_.statementAt(box.site).site);
      box.subtitle = code.empty() ? shortened(op.name) : lineOf(box.site) + ": " + code;
      if (const Site guarded = lineGuardedBy(op)) box.subtitle = "guard of " + lineOf(guarded);
    } else if (box.kind == Box::Kind::Argument) {
      box.title = shortened(op.name);
      box.subtitle = "argument";
    } else if (box.kind == Box::Kind::Variable) {
      box.title = shortened(op.variable);
      box.subtitle = "variable";
    } else if (box.kind == Box::Kind::Captured) {
      const std::string value = graph_.valueOf(box.op.value_or(0));
      box.title = value.empty() ? type : shortened(value, kValueLength);
      box.subtitle = "captured";
    } else {
      // An op of tf.data has a function too, but does more than call it.
      if (op.callee && op.type.ends_with("PartitionedCall"))
        box.title = functionOf(*op.callee) + "()";
      box.subtitle = dotted(lineOf(box.site), op.callee ? "calls a graph" : constantOf(box, op));
    }
  }

  /// The value of a constant, or of the only constant that an op takes.
  [[nodiscard]] std::string constantOf(const Box& box, const Op& op) const {
    std::vector<size_t> constants;
    for (const TensorRef input : op.inputs) {
      if (graph_.ops[input.op].type == "Const" && boxes_[boxes_.boxOfOp[input.op]].op != input.op)
        constants.push_back(input.op);
    }
    if (constants.size() != 1) return shortened(graph_.valueOf(box.op.value_or(0)), kValueLength);
    const std::string value = graph_.valueOf(constants.front());
    return value.empty() || value == "[]" ? "" : "with " + shortened(value, kValueLength);
  }

  Boxes& boxes_;
  const OpGraph& graph_;
  const recording::Recording& run_;
  CodeOutline& code_;
};

}  // namespace

void labelBoxes(Boxes& boxes, const recording::Recording& run, CodeOutline& code) {
  Labeller labeller(boxes, run, code);
  // Backwards, since a run is named after what it holds.
  for (size_t box = boxes.size(); box-- > 0;) labeller.label(box);
}

std::string nameOfLine(const recording::Recording& run, size_t trace, Site site) {
  const SourceFile& file = *run.files[site.file];
  const text::Location location = recording::locationOf(run, site);
  const Site traced = run.functions[run.traces[trace].function].site;
  if (traced && traced.file == site.file) return text::describeLine(location);
  return fmt::format("{}{}:{}", shortened(file.path().substr(file.path().rfind('/') + 1)),
                     location.cell == 0 ? "" : fmt::format(":cell {}", location.cell),
                     location.line);
}

}  // namespace aglens::graph
