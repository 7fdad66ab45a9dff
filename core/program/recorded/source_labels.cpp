#include "program/recorded/source_labels.h"

#include <set>
#include <utility>

#include <fmt/format.h>

#include "recording/wording.h"
#include "replay/labels.h"
#include "text/words.h"

namespace aglens::program {
namespace {

using recording::Site;

constexpr size_t kMaxValueLabels = 6;

std::string valueLabel(const std::string& name, const recording::Value& value) {
  if (value.isScalar()) return fmt::format("{} = {}", name, value.text);
  if (value.hasShape()) return fmt::format("{}: {}", name, recording::tensorText(value));
  if (value.isContainer()) return fmt::format("{}: {} of {}", name, value.type, value.size);
  return fmt::format("{}: {}", name, value.type);
}

class Labeller {
 public:
  Labeller(const RecordedRun& recorded, size_t file) : run_(recorded.run), file_(file) {}

  std::vector<SourceLabel> label(const recording::Trace* trace, const replay::Replay* replay,
                                 size_t position) {
    if (run_.uncaught) addException(run_.exceptions[*run_.uncaught]);
    for (const recording::Statement& statement : run_.otherStatements) {
      if (trace == nullptr || !trace->statements.contains(statement.site))
        addStatement(statement, " This was in a library's own graph, outside every trace.");
    }
    if (trace == nullptr) return std::move(labels_);
    if (trace->exception && trace->exception != run_.uncaught)
      addException(run_.exceptions[*trace->exception]);
    for (const auto& [site, statement] : trace->statements) {
      if (replay == nullptr || !replay->byLine().contains(site)) addStatement(statement, "");
    }
    addUnconverted(*trace);
    if (replay != nullptr) {
      addSteps(*replay, position);
    } else {
      addArguments(*trace);
      addTensors(*trace);
    }
    return std::move(labels_);
  }

 private:
  [[nodiscard]] bool isHere(Site site) const { return site && site.file == file_; }

  void addException(const recording::Exception& exception) {
    const auto& frames = exception.opFrames.empty() ? exception.frames : exception.opFrames;
    if (frames.empty() || !isHere(frames.back().site)) return;
    labels_.push_back(
        {frames.back().site.line, exception.type,
         exception.type + ": " + exception.message.substr(0, exception.message.find('\n')),
         Severity::Error});
  }

  void addStatement(const recording::Statement& statement, std::string_view remark) {
    if (!isHere(statement.site)) return;
    const SourceFile& source = *run_.files[file_];
    const std::string_view code =
        text::trimmed(source.lines().line(statement.site.line).of(source.text()));
    const std::string label =
        recording::labelOf(statement, code.starts_with("for") || code.starts_with("while"));
    const char* how =
        statement.python == 0
            ? "It became an op of the graph, so it is decided each time that the graph runs."
            : "Where it ran as Python, it was decided once, while tracing.";
    labels_.push_back({statement.site.line, label, fmt::format("{}. {}{}", label, how, remark),
                       Severity::None, statement.graph != 0});
  }

  void addUnconverted(const recording::Trace& trace) {
    std::set<size_t> labelled;
    for (const recording::Call& call : trace.calls) {
      const Site site = run_.functions[call.function].site;
      if (call.unconverted == recording::Unconverted::No || !isHere(site) ||
          !labelled.insert(call.function).second) {
        continue;
      }
      const bool isRefused = call.unconverted == recording::Unconverted::Refused;
      labels_.push_back({site.line, isRefused ? "refused" : "not converted",
                         fmt::format("It was not converted, because {}.",
                                     recording::explainUnconverted(run_, call).toPlainText()),
                         isRefused ? Severity::Error : Severity::Note});
    }
  }

  void addSteps(const replay::Replay& replay, size_t position) {
    using enum replay::Label::Kind;
    for (auto& [line, labels] : replay::labelsOfFile(replay, file_, position)) {
      for (replay::Label& label : labels) {
        labels_.push_back({line, std::move(label.text), std::move(label.detail),
                           label.kind == Difference ? Severity::Warning : Severity::None,
                           label.kind == Graph});
      }
    }
  }

  void addValue(int line, const std::string& name, const recording::Value& value) {
    if (++valuesOnLine_[line] > kMaxValueLabels) return;
    labels_.push_back(
        {line, valueLabel(name, value),
         fmt::format("`{}` was {}.", name, recording::describeValue(value).toPlainText()),
         Severity::None, value.hasShape() && !value.is(recording::ValueKind::Array)});
  }

  void addArguments(const recording::Trace& trace) {
    const Site site = run_.functions[trace.function].site;
    if (!isHere(site)) return;
    for (const recording::Argument& argument : trace.arguments) {
      if (argument.name != "self") addValue(site.line, argument.name, argument.value);
    }
  }

  /// A tensor is labelled where a function first uses it, and again if its dtype or shape changes.
  void addTensors(const recording::Trace& trace) {
    std::set<int> definitions{0};
    for (const recording::Call& call : trace.calls) {
      const Site site = run_.functions[call.function].site;
      if (isHere(site)) definitions.insert(site.line);
    }
    std::map<std::pair<int, std::string>, std::string> told;
    if (const Site own = run_.functions[trace.function].site; isHere(own)) {
      for (const recording::Argument& argument : trace.arguments)
        told[{own.line, argument.name}] = valueLabel(argument.name, argument.value);
    }
    for (const auto& [site, line] : trace.lines) {
      if (!isHere(site)) continue;
      const int definition = *std::prev(definitions.upper_bound(site.line));
      for (const auto& [name, value] : line.tensors) {
        const std::string label = valueLabel(name, value);
        if (std::exchange(told[{definition, name}], label) != label)
          addValue(site.line, name, value);
      }
    }
  }

  const recording::Recording& run_;
  size_t file_;
  std::vector<SourceLabel> labels_;
  std::map<int, size_t> valuesOnLine_;
};

}  // namespace

std::vector<SourceLabel> labelsOf(const RecordedRun& recorded, size_t file,
                                  std::optional<size_t> trace, const replay::Replay* replay,
                                  size_t position) {
  return Labeller(recorded, file)
      .label(trace ? &recorded.run.traces[*trace] : nullptr, replay, position);
}

}  // namespace aglens::program
