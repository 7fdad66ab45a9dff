#include "program/recorded/recorded_run.h"

#include <algorithm>

#include <fmt/core.h>

#include "recording/locations.h"
#include "recording/reader.h"
#include "recording/wording.h"

namespace aglens::program {

std::string briefLocation(const SourceFile& file, text::Location location) {
  return fmt::format("{}{}:{}", file.path().substr(file.path().rfind('/') + 1),
                     location.cell == 0 ? "" : fmt::format(":cell {}", location.cell),
                     location.line);
}

RecordedRun::RecordedRun(const std::string& file, const check::CodeFilter& codes)
    : RecordedRun(file, recording::readRecording(file), codes) {}

RecordedRun::RecordedRun(const std::string& name, const recording::Recording& carried)
    : RecordedRun(name, carried, {}) {
  isOfShownText = true;
  // They would say that its file is missing.
  caveats.clear();
}

RecordedRun::RecordedRun(std::string name, recording::Recording read,
                         const check::CodeFilter& codes)
    : path(std::move(name)),
      run(std::move(read)),
      fates(run),
      traced(recording::tracedFunctions(run)),
      reasons(recording::reasonsForTraces(run)),
      checked(check::checkRecording(run, codes)),
      caveats(recording::caveatsOf(run)),
      isOfShownText(!run.calls.empty()) {
  caveats.insert(caveats.end(), checked.gaps.begin(), checked.gaps.end());
  std::map<size_t, size_t> counts;
  for (const recording::Trace& trace : run.traces) traceNumbers.push_back(++counts[trace.function]);
  for (size_t index = 0; index < checked.files.size(); ++index) {
    for (const check::Finding& finding : checked.files[index].findings)
      findings.push_back({index, &finding});
  }
  std::ranges::sort(findings, {}, [](const RecordedFinding& each) {
    return std::tuple(-static_cast<int>(each.finding->severity), each.file, each.finding);
  });
}

EntryStatus RecordedRun::statusOf(recording::Site definition) const {
  using enum recording::Fate::Kind;
  const recording::Fate fate = fates.of(definition);
  const std::string label(recording::labelOf(fate.kind));
  const auto neutral = [&](std::string detail) {
    return EntryStatus{Severity::None, label, std::move(detail), true,
                       EntryStatus::Unconverted::Perhaps};
  };
  switch (fate.kind) {
    case Converted:
      if (fate.conversion != nullptr && differenceIn(*fate.conversion) != nullptr) {
        return {Severity::Warning, "converted differently",
                "The recorded TensorFlow converted it in another way than aglens does."};
      }
      return {Severity::None, label, "AutoGraph converted it in the recorded run."};
    case Refused:
      return {Severity::Error, label,
              "AutoGraph refused it, so it ran as plain Python: " + fate.conversion->failure};
    case TracedUnconverted:
      return {Severity::Note, label,
              fmt::format("It ran as plain Python while a graph was traced, because {}.",
                          recording::explainUnconverted(run, *fate.call).toPlainText()),
              false, EntryStatus::Unconverted::Perhaps};
    case Eager: return neutral("It ran in the recorded run, but only outside every trace.");
    case NotReached: return neutral("The recorded run never called it.");
    case NotTraced: break;
  }
  return neutral("It was not traced. The recording does not tell whether it ran eagerly.");
}

const recording::GeneratedCode* RecordedRun::differenceIn(
    const recording::Conversion& conversion) const {
  const auto found = std::ranges::find(checked.differences,
                                       static_cast<size_t>(&conversion - run.conversions.data()),
                                       &check::CodeDifference::conversion);
  return found == checked.differences.end() ? nullptr : &found->code;
}

bool RecordedRun::ranIn(size_t trace, recording::Site definition) const {
  const auto isIt = [&](size_t function) { return run.functions[function].site == definition; };
  return isIt(run.traces[trace].function) ||
         std::ranges::any_of(run.traces[trace].calls, isIt, &recording::Call::function);
}

std::optional<size_t> RecordedRun::firstTraceWith(recording::Site definition) const {
  for (size_t trace = 0; trace < run.traces.size(); ++trace) {
    if (ranIn(trace, definition)) return trace;
  }
  return std::nullopt;
}

bool RecordedRun::definesFunction(recording::Site site) const {
  return std::ranges::count(run.functions, site, &recording::Function::site) != 0;
}

const syntax::ModulePointer& RecordedRun::moduleOf(size_t file) const {
  const auto [known, isNew] = modules_.try_emplace(file);
  try {
    if (isNew) known->second = syntax::ParsedModule::parseEdited(run.files[file]);
  } catch (const InputError&) {
    known->second = nullptr;
  }
  return known->second;
}

int RecordedRun::lastLineOf(recording::Site definition) const {
  const syntax::ModulePointer& module = moduleOf(definition.file);
  if (!module) return 0;
  const auto found =
      std::ranges::find(module->functions(), definition.line, &syntax::FunctionEntry::line);
  return found == module->functions().end() ? 0 : module->source().lines().lineOf(found->span.end);
}

recording::Site RecordedRun::definitionAround(recording::Site site) const {
  recording::Site definition{site.file};
  const syntax::ModulePointer& module = moduleOf(site.file);
  if (!module) return definition;
  const text::LineTable& lines = module->source().lines();
  for (const syntax::FunctionEntry& function : module->functions()) {
    if (lines.lineOf(function.span.begin) <= site.line &&
        site.line <= lines.lineOf(function.span.end))
      definition.line = function.line;
  }
  return definition;
}

std::string RecordedRun::functionAround(recording::Site site) const {
  const syntax::ModulePointer& module = moduleOf(site.file);
  if (!module) return {};
  std::string name = "<module>";
  for (const syntax::FunctionEntry& function : module->functions()) {
    if (function.line <= site.line &&
        site.line <= module->source().lines().lineOf(function.span.end))
      name = function.name;
  }
  return name;
}

std::string RecordedRun::nameOfSite(recording::Site site) const {
  return briefLocation(*run.files[site.file], recording::locationOf(run, site));
}

std::string RecordedRun::nameOfTrace(size_t trace) const {
  return fmt::format("trace {} of {}", traceNumbers[trace],
                     run.functions[run.traces[trace].function].name);
}

}  // namespace aglens::program
