#include "replay/narration.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "recording/op_graph.h"
#include "recording/trace_search.h"
#include "recording/wording.h"
#include "replay/value_text.h"
#include "replay/variable_table.h"
#include "text/words.h"

namespace aglens::replay {
namespace {

using recording::describeValue;
using recording::Value;
using recording::ValueKind;

constexpr size_t kMaxToldValues = 4;
constexpr size_t kMaxToldTypes = 10;

RichText tell(std::string_view pattern, std::initializer_list<RichText> arguments = {}) {
  return RichText::format(pattern, arguments);
}

std::string opsText(int64_t count) {
  return count == 0 ? "no op" : text::counted(static_cast<size_t>(count), "op");
}

/// As `describeValue`, but a Python value says that it is one.
RichText describeTraced(const Value& value) {
  if (value.isScalar() && !value.text.empty()) return tell("the Python value `{}`", {value.text});
  if (value.isScalar()) return "a Python string";
  if (value.isContainer())
    return tell("a Python `{}` of {}", {value.type, text::counted(value.size, "item")});
  if (value.is(ValueKind::Iterator) || value.is(ValueKind::Object))
    return tell("a Python `{}` object", {value.type});
  return describeValue(value);
}

std::string_view keywordOf(Step::Statement statement) {
  if (statement == Step::Statement::If) return "if";
  return statement == Step::Statement::For ? "for" : "while";
}

class Narrator {
 public:
  Narrator(const Replay& replay, size_t position)
      : replay_(replay),
        position_(position),
        steps_(replay.indexAt(position).steps()),
        step_(replay.stepAt(position)),
        trace_(replay.run().traces[replay.traceAt(position)]) {}

  [[nodiscard]] std::vector<RichText> paragraphs() const {
    std::vector<RichText> all{failure(), opening(), difference(), innerTraces(), limits()};
    std::erase_if(all, [](const RichText& each) { return each.empty(); });
    return all;
  }

  [[nodiscard]] RichText statement() const {
    if (!step_.flag.empty()) return guard();
    const std::string_view keyword = keywordOf(step_.statement);
    const bool isLoop = step_.statement != Step::Statement::If;
    if (!step_.test && !replay_.callAt(position_)->conversion) {
      RichText text = tell("**This `{}` runs as Python,** because `{}` is not converted.",
                           {keyword, replay_.callAt(position_)->name});
      return step_.iterations != 0 ? text += unrolling() : text;
    }
    if (!step_.test) return tell("**This `{}` begins.**", {keyword});
    const Value& test = steps_.values[*step_.test].value;
    const RichText reason = tell(
        step_.statement == Step::Statement::For ? "it iterates over {}" : "its condition is {}",
        {describeTraced(test)});
    if (!step_.becameGraph && (test.is(ValueKind::Symbolic) || (!isLoop && !step_.truth)))
      return tell("**This `{}` is not traced to its body,** although {}.", {keyword, reason});
    if (step_.becameGraph && !isLoop) {
      return tell(
          "**This `if` becomes `tf.cond`,** because {}. Both branches are traced, the true one "
          "first, and the graph chooses between them each time that it runs.",
          {reason});
    }
    if (step_.becameGraph) {
      return tell(
          "**This `{}` becomes {},** because {}. Its body is traced with symbolic loop variables, "
          "and the graph repeats it.",
          {keyword, tell(test.hasShape() ? "`tf.while_loop`" : "a loop of the graph"), reason});
    }
    RichText text = tell("**This `{}` runs as Python,** because {}.", {keyword, reason});
    if (isLoop) return text += unrolling();
    return text += tell(" Only its {} branch is traced, and the graph has no `if`.",
                        {step_.truth == true ? "true" : "false"});
  }

 private:
  [[nodiscard]] RichText unrolling() const {
    if (step_.iterations == 0) return " Its body does not run, so it is not in the graph.";
    return tell(" It has {}{}, and each adds its own ops to the graph.",
                {step_.isCut ? "at least " : "", text::counted(step_.iterations, "iteration")});
  }

  [[nodiscard]] RichText guard() const {
    RichText text = tell(
        "**A guard decides whether the code from this line on runs.** AutoGraph made it, to skip "
        "that code after an earlier `break`, `continue` or `return` has set `{}`.",
        {step_.flag});
    if (step_.becameGraph)
      return text += tell(" That is a tensor, so the guard becomes `tf.cond`.");
    if (!step_.truth) return text;
    return text += tell(" That is a Python value, so the guard runs as Python, and the code {}.",
                        {*step_.truth ? "runs" : "is skipped"});
  }

  [[nodiscard]] RichText opening() const {
    using enum Step::Kind;
    switch (step_.kind) {
      case Library: return library();
      case Call: return call();
      case Iteration: return iteration();
      case Gap: return gap();
      case Else:
        return tell(
            "**The false branch is traced too.** It starts from the variables as they were before "
            "the `if`, but changes to other Python objects stay.");
      case End: return ending();
      case Line:
      case Resume:
      case Guard: break;
    }
    return step_.statement == Step::Statement::None ? line() : statement();
  }

  [[nodiscard]] RichText library() const {
    const std::string& name = replay_.run().functions[trace_.function].name;
    const size_t number = replay_.stepNumberAt(position_);
    const std::string ops = opsText(step_.ops);
    if (number == 0) {
      return tell("**TensorFlow begins a graph for `{}`.** It makes {} before your code runs.",
                  {name, ops});
    }
    if (number + 1 < steps_.steps.size() || trace_.state != recording::Trace::State::Finished)
      return tell("**A library's code runs,** and makes {}.", {ops});
    return tell("**The graph of `{}` is finished,** with {} made after your code returned.",
                {name, ops});
  }

  [[nodiscard]] RichText call() const {
    const Scope& scope = *replay_.callAt(position_);
    if (scope.conversion)
      return tell("**`{}` is called.** What runs is the code that AutoGraph made.", {scope.name});
    const auto found = std::ranges::find_if(trace_.calls, [&](const recording::Call& each) {
      return replay_.run().functions[each.function].site == scope.definition &&
             each.unconverted != recording::Unconverted::No;
    });
    if (found == trace_.calls.end()) return tell("**`{}` is called,** unconverted.", {scope.name});
    return tell("**`{}` is called.** It is not converted, because {}.",
                {scope.name, recording::explainUnconverted(replay_.run(), *found)});
  }

  [[nodiscard]] RichText iteration() const {
    const Scope& scope = steps_.scopes[step_.scope.value_or(0)];
    if (scope.isTrial) {
      return tell(
          "**AutoGraph tries the body of the loop out.** A loop variable has no value yet, and it "
          "needs that variable's dtype and shape. It drops these ops, and traces the body again.");
    }
    RichText text =
        scope.isGraph
            ? tell("**The body of the loop is traced,** for all of its iterations at once.")
            : tell("**Iteration {} begins.**", {std::to_string(scope.number)});
    return text += values();
  }

  [[nodiscard]] RichText gap() const {
    if (!step_.site) {
      return tell(
          "**Steps are left out here,** which made {}. A trace keeps its first {} steps and its "
          "last ones. To keep more, record with `--detail-steps`.",
          {opsText(step_.ops), std::to_string(replay_.run().detail.steps)});
    }
    return tell(
        "**Iterations are left out here,** which made {}. A loop keeps its first {} and its last "
        "{}. To keep more, record with `--detail-iterations`.",
        {opsText(step_.ops), std::to_string(replay_.run().detail.iterations),
         std::to_string(replay_.run().detail.iterations)});
  }

  [[nodiscard]] RichText ending() const {
    const RichText subject =
        step_.flag.empty() ? tell("`{}`", {keywordOf(step_.statement)}) : RichText("guard");
    if (!step_.raised.empty())
      return tell("The code inside the {} was traced, but its op could not be made.", {subject});
    std::vector<RichText> outputs;
    for (const auto& [name, value] : step_.changes) {
      if (value && steps_.values[*value].value.is(ValueKind::Symbolic))
        outputs.push_back(RichText::code(name));
    }
    RichText text = tell("**The {} is now an op of the graph.**", {subject});
    if (outputs.empty()) return text;
    return text += tell(" From here on, {} {}.",
                        {RichText::list(outputs),
                         outputs.size() == 1 ? "is its output" : "are its outputs"});
  }

  [[nodiscard]] RichText line() const {
    const Step* next = position_ + 1 < replay_.size() ? &replay_.stepAt(position_ + 1) : nullptr;
    const std::string ops = opsText(step_.ops);
    const bool callsOn = next != nullptr && next->kind == Step::Kind::Call && step_.raised.empty();
    const std::string_view subject =
        step_.kind == Step::Kind::Resume ? "The rest of this line" : "This line";
    if (!step_.raised.empty()) return tell("The variables are as they were at that moment.");
    if (callsOn) {
      return tell("**This line calls `{}`.**{}",
                  {replay_.callAt(position_ + 1)->name,
                   step_.ops == 0 ? "" : " Before that, it makes " + ops + '.'});
    }
    RichText text = tell("**{} makes {}.**", {subject, ops});
    text += values();
    return text += opTypes();
  }

  /// In the order in which they were made.
  [[nodiscard]] RichText opTypes() const {
    if (!trace_.graph) return {};
    std::vector<std::pair<std::string_view, int>> counts;
    for (const recording::Op& op : trace_.graph->ops) {
      if (op.step != replay_.stepNumberAt(position_)) continue;
      const auto known = std::ranges::find(counts, op.type, &decltype(counts)::value_type::first);
      ++(known == counts.end() ? counts.emplace_back(op.type, 0) : *known).second;
      if (counts.size() > kMaxToldTypes) return {};
    }
    std::vector<RichText> types;
    types.reserve(counts.size());
    for (const auto& [type, count] : counts)
      types.push_back(count == 1 ? RichText::code(type)
                                 : tell("`{}` × {}", {type, std::to_string(count)}));
    if (types.empty()) return {};
    return tell(step_.ops == 1 ? " The op is {}." : " The ops are {}.", {RichText::list(types)});
  }

  [[nodiscard]] RichText values() const {
    RichText text;
    bool hasConstant = false;
    for (size_t index = 0; index < std::min(step_.made.size(), kMaxToldValues); ++index) {
      const std::string& name = step_.made[index];
      const Contents* made = replay_.valueAt(position_, name);
      if (made == nullptr) continue;
      hasConstant = hasConstant || isConstant(made->value);
      text += name == "return" ? tell(" It returns {}.", {describeTraced(made->value)})
                               : tell(" `{}` is {}.", {name, describeTraced(made->value)});
    }
    if (hasConstant)
      text += " Python works that out now, while tracing, so an op that uses it gets a constant.";
    return text;
  }

  [[nodiscard]] RichText failure() const {
    const bool isFatal = replay_.failureOf(replay_.traceAt(position_)) == position_;
    if (isFatal && trace_.exception) {
      const recording::Exception& exception = replay_.run().exceptions[*trace_.exception];
      return tell("**Tracing fails here, with `{}`:** {}",
                  {exception.type, exception.message.substr(0, exception.message.find('\n'))});
    }
    if (step_.raised.empty()) return {};
    return tell("**This line raises `{}`.**", {step_.raised});
  }

  [[nodiscard]] RichText difference() const {
    const std::optional<Difference>& first = replay_.firstDifference();
    return first && first->position == position_ ? describeDifference(replay_, *first) : RichText();
  }

  [[nodiscard]] RichText innerTraces() const {
    std::vector<RichText> names;
    for (const size_t inner : step_.traces) {
      const recording::Function& function =
          replay_.run().functions[replay_.run().traces[inner].function];
      if (function.site && names.size() < kMaxToldValues)
        names.push_back(RichText::code(function.name));
    }
    if (names.empty()) return {};
    return tell("It has TensorFlow trace {} into a graph of its own.", {RichText::list(names)});
  }

  [[nodiscard]] RichText limits() const {
    if (!steps_.isCut) return {};
    return "Plain Python that ran hundreds of times without making an op was followed no further, "
           "so this trace may lack some lines.";
  }

  const Replay& replay_;
  size_t position_;
  const Steps& steps_;
  const Step& step_;
  const recording::Trace& trace_;
};

}  // namespace

std::vector<RichText> narrate(const Replay& replay, size_t position) {
  return Narrator(replay, position).paragraphs();
}

RichText explainStatement(const Replay& replay, size_t position) {
  return Narrator(replay, position).statement();
}

RichText describeDifference(const Replay& replay, const Difference& difference) {
  // The texts of two containers can be alike, so the item that differs is named.
  VariableTable::Row row{difference.name == "return" ? "the result" : difference.name,
                         false,
                         difference.traced,
                         {{difference.eager, true}}};
  while (row.traced->value.size == row.eager.front().contents->value.size) {
    const std::vector<VariableTable::Row> items = itemsOf(row);
    const auto found =
        std::ranges::find_if(items, [](const auto& item) { return item.eager.front().differs; });
    if (found == items.end()) break;
    row = {row.name + found->name, false, found->traced, found->eager};
  }
  return tell(
      "**The first variable that is known to differ is `{}`,** at {}. It is `{}` while tracing, "
      "but "
      "`{}` {}.",
      {row.name, recording::describeSite(replay.run(), replay.stepAt(difference.position).site),
       valueText(*row.traced, false), valueText(*row.eager.front().contents, false),
       describeEagerPlace(replay, *difference.match, difference.partner)});
}

std::string titleOf(const StackEntry& entry) {
  if (entry.scope == nullptr) return "outside the trace";
  switch (entry.scope->kind) {
    case Scope::Kind::Call: return entry.scope->name;
    case Scope::Kind::Then: return "true branch";
    case Scope::Kind::Else: return "false branch";
    case Scope::Kind::Guarded: return "guarded code";
    case Scope::Kind::Iteration: break;
  }
  if (entry.scope->isTrial) return "trial of the loop's body";
  return entry.scope->isGraph ? "loop's body" : fmt::format("iteration {}", entry.scope->number);
}

RichText explainMissingSteps(const recording::Recording& run, size_t trace) {
  if (run.traces[trace].state == recording::Trace::State::Unfinished)
    return "The program ended before this trace did, so its steps were not written.";
  const size_t number = numberOfTrace(run, trace);
  if (std::cmp_greater(number, run.detail.traces)) {
    return tell(
        "Steps are kept for a function's first {}. To replay this one, record with "
        "`--detail-traces {}`.",
        {text::counted(run.detail.traces, "trace"), std::to_string(number)});
  }
  return "The recording has no steps for this trace. Record the program again to replay it.";
}

RichText explainMissingEagerRun(const Replay& replay, size_t position) {
  if (!replay.eagerRunsAt(position).empty()) return {};
  const recording::Recording& run = replay.run();
  for (std::optional<size_t> trace = replay.traceAt(position); trace;
       trace = run.traces[*trace].parent) {
    if (!run.traces[*trace].transformation.empty()) {
      return tell(
          "`tf.data` traces this function in an eager run too. For real values, call it "
          "with Run.");
    }
  }
  if (run.comparison || !run.calls.empty()) return "The eager run did not make the same call.";
  return tell("For the real values, record with `--compare`, or call the function with Run.");
}

}  // namespace aglens::replay
