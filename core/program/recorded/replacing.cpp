#include "program/recorded/replacing.h"

#include <algorithm>
#include <filesystem>

#include "check/fix/saving.h"
#include "recording/block.h"
#include "support/disk_state.h"
#include "support/files.h"

namespace aglens::program {
namespace {

using recording::Site;
using FateKind = recording::Fate::Kind;

/// The index of the recorded file of which `source` is a version.
std::optional<size_t> recordedVersionOf(const RecordedRun& recorded, const SourceFile& source) {
  using std::filesystem::path;
  const std::vector<SourcePointer>& files = recorded.run.files;
  const std::function<bool(const SourceFile&)> tests[] = {
      [&](const SourceFile& file) { return support::leadToOneFile(file.path(), source.path()); },
      // The project may have moved, with or without the recording.
      [&](const SourceFile& file) {
        const path relative = path(file.path()).lexically_relative(recorded.run.folder);
        return support::leadToOneFile(path(recorded.path).parent_path() / relative, source.path());
      },
      [&](const SourceFile& file) {
        return path(file.path()).filename() == path(source.path()).filename() &&
               haveSameText(file, source);
      }};
  for (const auto& test : tests) {
    const auto found = std::ranges::find_if(files, [&](const auto& file) { return test(*file); });
    if (found != files.end()) return found - files.begin();
  }
  return std::nullopt;
}

/// Compares the inferred findings of one file with a run.
class Judge {
 public:
  Judge(const RecordedRun& recorded, size_t file, const LineMap& lines,
        const syntax::ParsedModule& current)
      : recorded_(recorded), file_(file), lines_(lines), current_(current) {
    std::set<Site> callers;
    for (const recording::Trace& trace : recorded.run.traces)
      callers.insert(trace.stack.begin(), trace.stack.end());
    for (const Site site : callers) madeTrace_.insert(recorded.definitionAround(site));
  }

  /// The recording's finding of the same fault, or null. It may mark a piece of the evidence.
  [[nodiscard]] const check::Finding* twinOf(const check::Finding& finding) const {
    const auto twinAt = [&](Span span) {
      const check::Finding* twin = nullptr;
      for (const check::Finding& fact : recorded_.checked.files[file_].findings) {
        const std::optional<Span> now = lines_.toCurrent(fact.span);
        if (fact.code != finding.code || !now) continue;
        if (*now == span) return &fact;
        if (lineOf(now->begin) <= lineOf(span.end) && lineOf(span.begin) <= lineOf(now->end))
          twin = &fact;
      }
      return twin;
    };
    if (const check::Finding* twin = twinAt(finding.span)) return twin;
    for (const check::Evidence& evidence : finding.evidence) {
      if (const check::Finding* twin = isOwn(evidence) ? twinAt(evidence.span) : nullptr)
        return twin;
    }
    return nullptr;
  }

  [[nodiscard]] bool isSettled(const check::Finding& finding) const {
    if (isEdited(finding)) return false;
    const bool isTopLevel = finding.function == check::kTopLevel;
    const Site definition{file_, isTopLevel ? 0 : lines_.toRecorded(finding.functionLine)};
    if (definition && wasTraced(definition)) return true;
    // The same code may also run outside the block.
    if (recording::blockOf(recorded_.run) != nullptr) return false;
    // A program that stopped early might still have come to the fault.
    return recorded_.run.ended && !recorded_.run.uncaught && ran(definition) &&
           std::ranges::all_of(finding.evidence, [this](const auto& each) { return ran(each); });
  }

 private:
  [[nodiscard]] int lineOf(uint32_t offset) const {
    return current_.source().lines().lineOf(offset);
  }

  [[nodiscard]] bool isOwn(const check::Evidence& evidence) const {
    return !evidence.source || evidence.source->path() == current_.source().path();
  }

  [[nodiscard]] bool isEdited(const check::Finding& finding) const {
    if (lines_.isSameText()) return false;
    const syntax::FunctionEntry* around = nullptr;
    for (const syntax::FunctionEntry& function : current_.functions()) {
      if (function.span.contains(finding.span) && function.line <= finding.functionLine)
        around = &function;
    }
    return !lines_.isUnchanged(finding.span) ||
           (around != nullptr &&
            !recordedDefinition(recorded_, file_, lines_, current_.source(), *around)) ||
           std::ranges::any_of(finding.evidence, [this](const check::Evidence& evidence) {
             return isOwn(evidence) && !lines_.isUnchanged(evidence.span);
           });
  }

  [[nodiscard]] bool wasTraced(Site definition) const {
    const FateKind fate = recorded_.fates.of(definition).kind;
    return fate == FateKind::Converted || fate == FateKind::Refused ||
           fate == FateKind::TracedUnconverted;
  }

  /// Line 0 stands for the top level, of which an import may run only the definitions.
  [[nodiscard]] bool ran(Site definition) const {
    return madeTrace_.contains(definition) ||
           (definition &&
            (wasTraced(definition) || recorded_.fates.of(definition).kind == FateKind::Eager));
  }

  [[nodiscard]] bool ran(const check::Evidence& evidence) const {
    Site site{file_};
    if (isOwn(evidence)) {
      site.line = lines_.toRecorded(lineOf(evidence.span.begin));
    } else {
      const SourceFile& other = *evidence.source;
      const std::optional<size_t> index = recordedVersionOf(recorded_, other);
      if (!index || !haveSameText(*recorded_.run.files[*index], other)) return false;
      site = {*index, other.lines().lineOf(evidence.span.begin)};
    }
    const Site definition = recorded_.definitionAround(site);
    return !definition || ran(definition);
  }

  const RecordedRun& recorded_;
  size_t file_;
  const LineMap& lines_;
  const syntax::ParsedModule& current_;
  /// The definitions of the code that led to a trace. Before Python 3.12 no other is seen to run.
  std::set<Site> madeTrace_;
};

/// Counts the functions that only the run shows to be traced.
void addTracedFunctions(const RecordedRun& recorded, size_t index, check::FileFindings& file) {
  for (const syntax::FunctionEntry& function : recorded.moduleOf(index)->functions()) {
    const FateKind fate = recorded.fates.of({index, function.line}).kind;
    const bool isConverted = fate == FateKind::Converted;
    if ((isConverted || fate == FateKind::Refused || fate == FateKind::TracedUnconverted) &&
        std::ranges::count(file.checked, function.line, &check::CheckedFunction::line) == 0) {
      file.checked.push_back({function.name, function.line, isConverted});
    }
  }
  std::ranges::sort(file.checked, {}, &check::CheckedFunction::line);
}

}  // namespace

Site recordedDefinition(const RecordedRun& recorded, size_t file, const LineMap& lines,
                        const SourceFile& current, const syntax::FunctionEntry& function) {
  if (!lines.isUnchanged(function.span)) return {};
  const Site site{file, lines.toRecorded(function.line)};
  // Lines that were cut from its end leave the rest unchanged.
  const int last = current.lines().lineOf(function.span.end);
  return lines.isSameText() || recorded.lastLineOf(site) == lines.toRecorded(last) ? site : Site();
}

Replacement replaceInference(const RecordedRun& recorded, size_t file, const LineMap& lines,
                             const syntax::ParsedModule& current,
                             std::vector<check::Finding> inferred) {
  const Judge judge(recorded, file, lines, current);
  Replacement result;
  for (check::Finding& finding : inferred) {
    if (const check::Finding* twin = judge.twinOf(finding)) {
      const auto [known, isNew] = result.confirmed.try_emplace(twin, finding);
      if (!isNew && lines.toCurrent(twin->span) == finding.span) known->second = std::move(finding);
    } else if (!judge.isSettled(finding)) {
      result.kept.push_back(std::move(finding));
    }
  }
  return result;
}

Coverage applyRecording(const RecordedRun& recorded, const check::CodeFilter& codes,
                        check::FileFindings& file) {
  if (file.problem || (!file.source && check::namesStream(file.path))) return Coverage::NotRecorded;
  try {
    if (!file.source) file.source = support::readSource(file.path);
  } catch (const InputError& error) {
    file.problem = error.diagnostic();
    return Coverage::NotRecorded;
  }
  const std::optional<size_t> index = recordedVersionOf(recorded, *file.source);
  if (!index) return Coverage::NotRecorded;
  const SourcePointer& then = recorded.run.files[*index];
  if (!haveSameText(*then, *file.source) || !recorded.moduleOf(*index)) return Coverage::Changed;

  Replacement replacement =
      replaceInference(recorded, *index, {then, file.source},
                       *syntax::ParsedModule::parseEdited(file.source), std::move(file.findings));
  file.findings = std::move(replacement.kept);
  const check::FileFindings& facts = recorded.checked.files[*index];
  for (const check::Finding& fact : facts.findings) {
    if (!codes.allows(fact.code, fact.severity)) continue;
    check::Finding& finding = file.findings.emplace_back(fact);
    // A notebook may have gained or lost cells of Markdown.
    finding.location = file.source->locate(fact.span.begin);
    finding.end = file.source->locate(fact.span.end);
    const auto twin = replacement.confirmed.find(&fact);
    if (twin != replacement.confirmed.end()) finding.fix = twin->second.fix;
  }
  std::ranges::sort(file.findings, {},
                    [](const auto& each) { return std::pair(each.span.begin, each.code); });
  file.silencedCount = std::max(file.silencedCount, facts.silencedCount);
  addTracedFunctions(recorded, *index, file);
  return Coverage::Replaced;
}

}  // namespace aglens::program
