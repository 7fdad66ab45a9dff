#include "check/fix/tensorflow_name.h"
#include "check/inferred/program_inspection.h"
#include "check/recorded/run_inspection.h"

namespace aglens::check {
namespace {

constexpr int64_t kManyIterations = 100;
constexpr int64_t kManyOps = 300;
/// A loop over layers or variables is meant to be unrolled, and they are seldom this many.
constexpr int64_t kManyItems = 500;
constexpr int64_t kManyNumbers = 8;

bool loopsOverRange(const Node* loop) {
  return loop->is(Kind::While) ||
         (loop->iter()->is(Kind::Call) && loop->iter()->func()->isName("range"));
}

/// The lines of a trace that lie in a loop.
std::vector<const recording::Line*> linesIn(const RunInspection& at, const recording::Trace& trace,
                                            Site site, const Node* loop) {
  const int last = at.run.files[site.file]->lines().lineOf(loop->origin.end - 1);
  std::vector<const recording::Line*> lines;
  const Site end{site.file, last};
  for (auto each = trace.lines.lower_bound(site); each != trace.lines.end() && each->first <= end;
       ++each)
    lines.push_back(&each->second);
  return lines;
}

/// Conversion does not see a loop of an unconverted function, but its lines tell as much.
recording::Statement statementFromLines(const RunInspection& at, const recording::Trace& trace,
                                        Site site, const Node* loop) {
  const auto first = trace.lines.find({site.file, at.code.lineOf(site.file, loop->body().front())});
  if (first == trace.lines.end()) return {};
  recording::Statement statement{site, 0, std::max<int64_t>(trace.lines.at(site).runs, 1),
                                 first->second.runs};
  for (const recording::Line* line : linesIn(at, trace, site, loop)) {
    statement.ops += line->ops;
    statement.seconds += line->seconds;
  }
  return statement;
}

/// A Python container that the body indexes with the loop's variable, or appends to; or null.
const Node* containerIn(const Node* loop, const std::function<bool(const Node*)>& isContainer) {
  const Node* use = findNode(loop, [&](const Node* node) {
    if (isStoringCall(node)) return isContainer(node->func()->value());
    const auto isCounter = [&](const Node* name) {
      return name->is(Kind::Name) && firstWrite(loop, name->text) != nullptr;
    };
    return node->is(Kind::Subscript) && findNode(node->slice(), isCounter) != nullptr &&
           isContainer(node->value());
  });
  if (use == nullptr) return nullptr;
  return use->is(Kind::Call) ? use->func()->value() : use->value();
}

const Node* pythonContainerIn(const RunInspection& at, const recording::Trace& trace, Site site,
                              const Node* loop) {
  return containerIn(loop, [&](const Node* node) {
    return std::ranges::any_of(linesIn(at, trace, site, loop), [&](const recording::Line* line) {
      return line->containers.contains(placeText(node));
    });
  });
}

/// Whether the counter of a `for` is an operand, other than in an index.
bool computesWith(const Node* node, std::string_view counter) {
  if (node->is(Kind::Subscript)) return false;
  bool computes =
      node->is(Kind::BinOp) && (node->left()->isName(counter) || node->right()->isName(counter));
  syntax::forEachChild(
      node, [&](const Node* child) { computes = computes || computesWith(child, counter); });
  return computes;
}

/// `container` may be null.
RichText adviceOnLoop(const Phrases& words, const Node* loop, bool isConverted,
                      const Node* container) {
  if (loop->isComprehension())
    return say("Use ops on whole tensors, or `tf.map_fn`, which becomes one `tf.while_loop`.");
  RichText advice = say("Loop over a tensor or a `tf.data.Dataset`");
  if (loopsOverRange(loop)) {
    advice = loop->is(Kind::For) ? say("Write `tf.range` in place of `range`")
                                 : say("Start the loop's variables as tensors, with `tf.constant`");
  }
  if (loop->is(Kind::For) && calleeWord(loop->iter()) == "reversed")
    advice += say(", such as `tf.range(n - 1, -1, -1)` to count down");
  if (!isConverted)
    advice += say(", and decorate the function with `@tf.function` so that it is converted");
  advice += say(". The loop then becomes one `tf.while_loop`.");
  if (container != nullptr) {
    advice += say(" {} must then be a tensor, or a `tf.TensorArray` if the loop fills it.",
                  {words.quote(container)});
  }
  if (loop->is(Kind::For) && loopsOverRange(loop) && loop->target()->is(Kind::Name) &&
      computesWith(loop, loop->target()->text)) {
    advice += say(" `{}` is then an `int32` tensor, and needs `tf.cast` where it meets floats.",
                  {loop->target()->text});
  }
  return advice;
}

struct Loop {
  const Node* node;
  recording::Statement ran;
  bool isConverted;
};

std::vector<Loop> pythonLoopsOf(const RunInspection& at, const recording::Trace& trace) {
  std::vector<Loop> loops;
  for (const auto& [site, ran] : trace.statements) {
    const Node* node = at.code.statementAt(site);
    if (node != nullptr && node->isLoop() && ran.python != 0) loops.push_back({node, ran, true});
  }
  for (const auto& [site, line] : trace.lines) {
    const Node* node = at.code.statementAt(site);
    if (node != nullptr && node->isLoop() && !trace.statements.contains(site)) {
      if (recording::Statement ran = statementFromLines(at, trace, site, node); ran.site)
        loops.push_back({node, ran, false});
    }
  }
  std::ranges::sort(loops, {}, [](const Loop& loop) { return loop.ran.site; });
  return loops;
}

void findUnrolledLoops(const RunInspection& at) {
  for (const recording::Trace& trace : at.run.traces) {
    const std::vector<Loop> loops = pythonLoopsOf(at, trace);
    const Loop* reported = nullptr;
    for (const Loop& loop : loops) {
      const auto holds = [](const Loop& outer, const Loop& inner) {
        return outer.ran.site.file == inner.ran.site.file &&
               outer.node->origin.contains(inner.node->origin);
      };
      if (reported != nullptr && holds(*reported, loop)) continue;
      // Nested loops multiply, and the outermost speaks for all.
      int64_t copies = loop.ran.iterations;
      for (const Loop* inner = &loop + 1;
           inner != loops.data() + loops.size() && holds(loop, *inner); ++inner) {
        if (loopsOverRange(inner->node)) copies = std::max(copies, inner->ran.iterations);
      }
      const int64_t many =
          loopsOverRange(loop.node) || loop.ran.overData ? kManyIterations : kManyItems;
      if (copies / loop.ran.python < many || loop.ran.iterations < 2 * loop.ran.python ||
          loop.ran.ops < std::max(kManyOps, copies)) {
        continue;
      }
      reported = &loop;
      const bool hasEnded = trace.state == recording::Trace::State::Finished;
      at.warn(
          loop.ran.site, nullptr,
          say("This loop ran in Python {}, so the graph has a copy of its body for each of {}{} "
              "iterations{}. That made {} ops, and took {}.",
              {at.whenTraced(trace), hasEnded ? "its " : "at least ",
               std::to_string(loop.ran.iterations),
               copies == loop.ran.iterations
                   ? ""
                   : ", and " + std::to_string(copies) + " of an inner loop's body",
               std::to_string(loop.ran.ops), recording::secondsText(loop.ran.seconds)}),
          adviceOnLoop(Phrases(*at.run.files[loop.ran.site.file]), loop.node, loop.isConverted,
                       pythonContainerIn(at, trace, loop.ran.site, loop.node)));
    }
  }
}

/// Whether the counter of a `for` is used as nothing but an index, which a tensor can be too.
bool onlyIndexes(const Model& model, const Node* loop) {
  return findNode(loop, [&](const Node* node) {
           if (node == loop->target() || !node->isName(loop->target()->text)) return false;
           const Node* user = model.parentOf(node);
           return !(user->is(Kind::Tuple) ? model.parentOf(user) : user)->is(Kind::Subscript);
         }) == nullptr;
}

bool isTooLong(const inference::UnrolledLoop& loop) {
  const int64_t many = loop.isOverRange || loop.isOverArgument ? kManyIterations : kManyItems;
  // Inference does not count the op that TensorFlow makes for each constant.
  return loop.copies >= many && 2 * loop.copies * loop.opsInBody >= kManyOps;
}

void findInferredUnrolledLoops(const ProgramInspection& at) {
  Span reported;
  std::map<const Node*, int64_t> lengths;
  for (const inference::UnrolledLoop& loop : at.each<inference::UnrolledLoop>()) {
    const Node* node = loop.site.node;
    // A list that is twice as long in another call is data, and the graph grows with it.
    const bool growsWithData = loop.isOverArgument && loop.count >= kManyNumbers &&
                               lengths.contains(node) && loop.count >= 2 * lengths[node];
    if (loop.isOverArgument) lengths.try_emplace(node, loop.count);
    if (!(isTooLong(loop) || growsWithData) || reported.contains(node->origin) ||
        !(node->isLoop() || node->isComprehension()))
      continue;
    reported = node->origin;
    const bool isConverted = loop.call->route.kind == inference::Route::Kind::Converted;
    const Node* container = containerIn(node, [&](const Node* part) {
      const inference::Value value = at.tensors.valueOf(part);
      return value->isContainer() || value->is(Sort::Tuple) || value->is(Sort::Array);
    });
    Report& report = at.warn(
        loop, node,
        say("This loop runs in Python while tracing, so the graph gets a copy of its body for each "
            "of its {} iterations{}. The more there are, the slower tracing is.",
            {std::to_string(loop.count),
             loop.copies == loop.count
                 ? ""
                 : ", and " + std::to_string(loop.copies) + " with the loops around it"}),
        adviceOnLoop(at.words, node, isConverted, container));
    if (!isTooLong(loop)) report.severity = Severity::Note;
    if (ProgramInspection::holdsTests(at.model.module)) {
      report.message += " That matters little in a test.";
      report.isConditional = true;
    }
    if (loop.changesShape)
      report.advice += " Start each loop variable with the shape that it ends with.";
    if (loop.changesShape || !isConverted || container != nullptr || !node->is(Kind::For) ||
        !loopsOverRange(node) || !onlyIndexes(at.model, node))
      continue;
    FixWriter fix(at.model);
    fix.unsafeIf(true);
    fix.replace(node->iter()->func()->origin, tensorFlowName(fix, node) + ".range");
    report.fix = fix.finish();
  }
}

}  // namespace

extern constexpr CheckRule kUnrolledLoop{
    .code = "unrolled-loop",
    .severity = Severity::Warning,
    .summary = "A long Python loop is copied into the graph once for each iteration.",
    .findInRun = findUnrolledLoops,
    .findInProgram = findInferredUnrolledLoops};

}  // namespace aglens::check
