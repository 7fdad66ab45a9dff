#include "replay/labels.h"

#include <algorithm>
#include <span>

#include <fmt/core.h>

#include "replay/narration.h"
#include "replay/value_text.h"
#include "text/words.h"

namespace aglens::replay {
namespace {

using recording::ValueKind;

constexpr size_t kMaxLabelledValues = 6;

bool holdsSymbolic(const Contents& contents) {
  return contents.value.is(ValueKind::Symbolic) || contents.value.is(ValueKind::TensorArray) ||
         std::ranges::any_of(contents.items, holdsSymbolic, &Contents::Item::contents);
}

Label labelOfValue(const std::string& name, const Contents& contents, bool isNamed) {
  const recording::Value& value = contents.value;
  std::string text = valueText(contents, false);
  if (value.is(ValueKind::Symbolic)) text = recording::tensorText(value);
  if (isNamed) {
    text = name + (value.isScalar() ? " = " : ": ") + text;
  } else if (isConstant(value)) {
    text = fmt::format("{}{}, a constant", value.isScalar() ? "Python " : "", text);
  }
  return {text, fmt::format("{}: {}", variableTitle(name), valueText(contents, true)),
          holdsSymbolic(contents) ? Label::Kind::Graph : Label::Kind::Python};
}

Label labelOfStatement(const Replay& replay, size_t position) {
  const Step& step = replay.stepAt(position);
  const std::vector<Contents>& values = replay.indexAt(position).steps().values;
  std::string text = "Python";
  if (step.becameGraph && step.statement == Step::Statement::If) {
    text = step.flag.empty() ? "tf.cond, both branches traced" : "tf.cond";
  } else if (step.becameGraph) {
    text = step.test && values[*step.test].value.hasShape() ? "tf.while_loop" : "graph loop";
  } else if (step.test && values[*step.test].value.is(ValueKind::Symbolic)) {
    text = "on a tensor";
  } else if (step.truth) {
    text += *step.truth ? ", true" : ", false";
  } else if (step.iterations != 0 || (step.test && step.statement != Step::Statement::If)) {
    text += (step.isCut ? ", at least " : ", ") + text::counted(step.iterations, "iteration");
  }
  return {(step.flag.empty() ? "" : "guard: ") + text,
          explainStatement(replay, position).toPlainText(),
          step.becameGraph ? Label::Kind::Graph : Label::Kind::Python};
}

/// A line can have a label of each of these at once.
enum class Slot : uint8_t { None, Guard, Statement, Values };

Slot slotOf(const Step& step) {
  if (step.kind == Step::Kind::End || step.kind == Step::Kind::Gap) return Slot::None;
  if (step.statement != Step::Statement::None)
    return step.flag.empty() ? Slot::Statement : Slot::Guard;
  const bool isLine = step.kind == Step::Kind::Line || step.kind == Step::Kind::Resume;
  return step.kind == Step::Kind::Call || !step.made.empty() || (isLine && step.ops != 0)
             ? Slot::Values
             : Slot::None;
}

std::optional<size_t> nearestIn(const Replay& replay, const std::vector<size_t>& visits, Slot slot,
                                size_t position) {
  // A line of a long loop has many visits, and its kinds of step repeat within a few.
  constexpr ptrdiff_t kReach = 64;
  const auto fills = [&](size_t visit) { return slotOf(replay.stepAt(visit)) == slot; };
  const auto later = std::ranges::upper_bound(visits, position);
  const auto first = std::make_reverse_iterator(later - std::min(kReach, later - visits.begin()));
  auto found = std::find_if(std::make_reverse_iterator(later), first, fills).base();
  if (found != first.base()) {
    --found;
  } else {
    const auto last = later + std::min(kReach, visits.end() - later);
    if (found = std::find_if(later, last, fills); found == last) return std::nullopt;
  }
  // What a line with calls made is known only at its last step.
  const auto goesOn = [&](auto next) {
    return slot == Slot::Values && next != visits.end() && replay.stepAt(*found).made.empty() &&
           replay.stepAt(*next).kind == Step::Kind::Resume;
  };
  for (auto next = found + 1; next - found < kReach && goesOn(next); ++next) {
    if (fills(*next)) found = next;
  }
  return *found;
}

/// An expression can become one too, as `a if test else b`, `and` and `tf.map_fn(…)` do.
void addControlOp(const Replay& replay, const std::vector<size_t>& visits,
                  std::vector<Label>& labels) {
  constexpr size_t kFirstVisits = 16;
  for (const size_t visit : std::span(visits).first(std::min(visits.size(), kFirstVisits))) {
    const std::string_view type = replay.controlOpAt(visit);
    if (type.empty() || replay.stepAt(visit).statement != Step::Statement::None) continue;
    const char* name = type.ends_with("If")      ? "tf.cond"
                       : type.ends_with("While") ? "tf.while_loop"
                                                 : "tf.case";
    return labels.push_back({name,
                             fmt::format("An expression on this line made the op `{}`.", type),
                             Label::Kind::Graph});
  }
}

}  // namespace

std::vector<Label> labelsAt(const Replay& replay, size_t position) {
  const Step& step = replay.stepAt(position);
  const Slot slot = slotOf(step);
  if (slot == Slot::None) return {};
  if (slot != Slot::Values) return {labelOfStatement(replay, position)};
  std::vector<std::string> names = step.made;
  if (step.kind == Step::Kind::Call) {
    for (const Step::Change& change : step.changes) {
      if (change.first != "self" && change.first != "return") names.push_back(change.first);
    }
  }
  const bool isNamed =
      names.size() > 1 || step.kind == Step::Kind::Call || step.kind == Step::Kind::Iteration;
  std::vector<Label> labels;
  for (const std::string& name : names) {
    const Contents* made = replay.valueAt(position, name);
    if (made != nullptr && labels.size() < kMaxLabelledValues)
      labels.push_back(labelOfValue(name, *made, isNamed));
  }
  if (names.empty() && step.kind != Step::Kind::Call) {
    const std::string ops = text::counted(step.ops, "op");
    labels.push_back({ops, "This line made " + ops + '.', Label::Kind::Graph});
  }
  return labels;
}

std::map<int, std::vector<Label>> labelsOfFile(const Replay& replay, size_t file, size_t position) {
  std::map<int, std::vector<Label>> labels;
  if (const auto& first = replay.firstDifference()) {
    if (const Site site = replay.stepAt(first->position).site; site.file == file) {
      labels[site.line].push_back({"first difference",
                                   describeDifference(replay, *first).toPlainText(),
                                   Label::Kind::Difference});
    }
  }
  const auto end = replay.byLine().lower_bound({file + 1, 0});
  for (auto line = replay.byLine().lower_bound({file, 0}); line != end; ++line) {
    addControlOp(replay, line->second, labels[line->first.line]);
    for (const Slot slot : {Slot::Guard, Slot::Statement, Slot::Values}) {
      if (const std::optional<size_t> visit = nearestIn(replay, line->second, slot, position))
        std::ranges::move(labelsAt(replay, *visit), std::back_inserter(labels[line->first.line]));
    }
  }
  return labels;
}

}  // namespace aglens::replay
