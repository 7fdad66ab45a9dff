#include "run/wording.h"

#include <algorithm>

#include <fmt/core.h>

#include "pipeline/converter.h"

namespace aglens::run {
namespace {

std::string_view firstLineOf(std::string_view text) {
  return text.substr(0, text.find('\n'));
}

/// At most `size` bytes, without splitting a character.
std::string_view startOf(std::string_view text, size_t size) {
  while (size > 0 && size < text.size() && (static_cast<uint8_t>(text[size]) & 0xC0U) == 0x80U)
    --size;
  return text.substr(0, size);
}

std::string withoutAddresses(std::string_view text) {
  constexpr std::string_view kPrefix = " at 0x";
  std::string result;
  for (size_t at = 0; (at = text.find(kPrefix)) != std::string_view::npos;) {
    result += text.substr(0, at);
    text.remove_prefix(
        std::min(text.find_first_not_of("0123456789abcdef", at + kPrefix.size()), text.size()));
  }
  return result.append(text);
}

std::string quotedLine(std::string_view rest) {
  constexpr size_t kMaxQuoted = 80;
  if (rest.empty()) return "nothing";
  const std::string_view line = firstLineOf(rest);
  return fmt::format("\"{}{}\"", startOf(line, kMaxQuoted), line.size() > kMaxQuoted ? "…" : "");
}

std::string counted(int count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

RichText whereBlamed(const Site& site, const SourceFile& source) {
  if (!isInFile(site, source)) return {};
  RichText where = RichText::format(", on {}", {lineLink(source, site.origin)});
  if (!site.function.empty()) where += RichText::format(" of `{}`", {site.function});
  return where;
}

}  // namespace

bool isInFile(const Site& site, const SourceFile& source) {
  return !site.origin.empty() && site.origin.end <= source.text().size();
}

std::string describe(const Environment& environment) {
  const std::string python =
      fmt::format("Python {} ({})", environment.python, environment.executable);
  if (!environment.tensorFlow.empty()) return python + " with TensorFlow " + environment.tensorFlow;
  return fmt::format("{} without TensorFlow{}, so converted code runs on aglens's own runtime",
                     python,
                     environment.problem.empty()
                         ? ""
                         : fmt::format(" (its import failed with {})", environment.problem));
}

std::string_view convertedSideName(const Environment& environment) {
  return environment.tensorFlow.empty() ? "converted" : "tf.function";
}

RichText headline(const Comparison& comparison, const SourceFile& source) {
  const RichText side = comparison.environment.tensorFlow.empty() ? RichText("The converted code")
                                                                  : RichText::code("tf.function");
  if (comparison.verdict == Verdict::Same) {
    return RichText::format("**Same.** {} does what Python does.", {side});
  }
  if (comparison.verdict == Verdict::Unknown) {
    const auto failed = std::ranges::find_if(
        comparison.calls, [](const CallResult& call) { return !call.python.finished(); });
    return RichText::format("**No verdict.** As plain Python, `{}` {}.",
                            {failed->call, failed->python.text});
  }
  if (!comparison.blame) return RichText::format("**Differs.** {} departs from Python.", {side});
  const Site& site = comparison.blame->site;
  if (site.stage == kGraphStage) {
    return RichText::format("**Differs.** No pass is at fault: only the `graph` departs{}.",
                            {whereBlamed(site, source)});
  }
  const RichText step =
      site.step == 0
          ? RichText()
          : RichText::format(" at {}",
                             {RichText::stepLink(fmt::format("step {}", site.step), site.step)});
  return RichText::format("**Differs.** `{}` departs from Python{}{}.",
                          {site.stage, step, whereBlamed(site, source)});
}

std::string briefly(const Outcome& outcome) {
  switch (outcome.kind) {
    case Outcome::Kind::Returned: return "returns " + outcome.text;
    case Outcome::Kind::Raised:
      return outcome.type == "SystemExit" ? fmt::format("calls sys.exit({})", outcome.text)
                                          : "raises " + outcome.type;
    case Outcome::Kind::NotRun: return "was not run";
    default: return outcome.text;
  }
}

std::string inFull(const Outcome& outcome) {
  if (outcome.kind != Outcome::Kind::Raised || outcome.type == "SystemExit" || outcome.text.empty())
    return briefly(outcome);
  // TensorFlow's longer messages go on with general advice.
  constexpr size_t kLongMessage = 160;
  std::string_view message = firstLineOf(outcome.text);
  if (message.size() > kLongMessage) message = message.substr(0, message.find(". "));
  return fmt::format("{}: {}", briefly(outcome), message);
}

std::string outputDifference(std::string_view expected, std::string_view found) {
  const std::string left = withoutAddresses(expected);
  const std::string right = withoutAddresses(found);
  if (left == right) return {};
  const std::string_view common(left.begin(), std::ranges::mismatch(left, right).in1);
  const size_t lineStart = common.rfind('\n') + 1;
  return fmt::format("it prints {} on line {} of its output, where Python prints {}",
                     quotedLine(std::string_view(right).substr(lineStart)),
                     std::ranges::count(common, '\n') + 1,
                     quotedLine(std::string_view(left).substr(lineStart)));
}

std::string abridged(std::string_view text, size_t maxLines, size_t maxBytes) {
  size_t end = 0;
  for (size_t line = 0; line < maxLines && end < text.size(); ++line) {
    end = std::min(text.find('\n', end), text.size() - 1) + 1;
  }
  const std::string_view kept = startOf(text, std::min(end, maxBytes));
  if (kept.size() == text.size()) return std::string(text);
  return fmt::format("{}… and {} more bytes", kept, text.size() - kept.size());
}

std::string howItRan(const StatementRuns& runs) {
  std::string text;
  if (runs.graphRuns > 0) text = runs.kind == "if" ? "graph, tf.cond" : "graph, tf.while_loop";
  if (runs.graphRuns > 1) text += ", traced " + counted(runs.graphRuns, "time");
  if (runs.pythonRuns == 0) return text;
  text += text.empty() ? "Python, " : "; Python, ";
  if (runs.kind != "if") {
    text += counted(runs.turns, "turn");
    return runs.pythonRuns == 1 ? text : text + " in " + counted(runs.pythonRuns, "run");
  }
  if (runs.pythonRuns == 1) return text + (runs.turns == 1 ? "true" : "false");
  return text + fmt::format("true {} of {} times", runs.turns, runs.pythonRuns);
}

std::string describeState(const StatementRuns& runs, const StatementRuns::Sample& sample) {
  std::string text;
  for (size_t index = 0; index < sample.after.size(); ++index) {
    const bool changed =
        index < sample.before.size() && sample.before[index] != sample.after[index];
    text += fmt::format("{}{}: {}{}", index == 0 ? "" : "; ", runs.variables[index],
                        changed ? sample.before[index] + " → " : "", sample.after[index]);
  }
  return text;
}

std::string marginNote(const StatementRuns& runs) {
  const auto interest = [](const StatementRuns::Sample& sample) {
    return std::tuple(sample.failed, sample.graph, sample.before != sample.after);
  };
  const StatementRuns::Sample& sample = *std::ranges::max_element(runs.samples, {}, interest);
  const std::string state = describeState(runs, sample);
  return howItRan(runs) + (sample.failed ? ", failed" : "") + (state.empty() ? "" : " · " + state);
}

RichText describe(const StackFrame& frame, const SourceFile& source) {
  if (!frame.file.empty()) {
    return RichText::format("{}, line {}, in `{}`",
                            {frame.file, std::to_string(frame.line), frame.name});
  }
  if (!isInFile(frame.site, source)) return RichText::format("in `{}`", {frame.name});
  RichText text =
      RichText::format("{}, in `{}`", {lineLink(source, frame.site.origin), frame.name});
  if (frame.site.step != 0) {
    text += RichText::format(
        ", as `{}` rewrote it at {}",
        {frame.site.stage,
         RichText::stepLink(fmt::format("step {}", frame.site.step), frame.site.step)});
  }
  return text;
}

std::vector<StackFrame> withoutOperatorFrames(const std::vector<StackFrame>& frames) {
  std::vector<StackFrame> kept;
  for (const StackFrame& frame : frames) {
    if (!kept.empty() && !kept.back().generated.empty() && !frame.generated.empty()) {
      const StackFrame& last = kept.back();
      const bool isOperator =
          last.site.stage == "control_flow" && last.generated.starts_with("ag__.");
      if (last.site.origin == frame.site.origin || (isOperator && last.name == frame.name))
        kept.pop_back();
    }
    kept.push_back(frame);
  }
  return kept;
}

RichText describe(const Drift& drift, const Environment& environment) {
  if (!drift.diff.empty()) {
    return RichText::format("TensorFlow {} converts `{}` otherwise than aglens does:",
                            {environment.tensorFlow, drift.function});
  }
  return RichText::format(
      "TensorFlow {} could not convert `{}`, which aglens converts, and ran it as it stands: {}",
      {environment.tensorFlow, drift.function, drift.failure});
}

}  // namespace aglens::run
