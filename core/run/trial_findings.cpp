#include "run/trial_findings.h"

#include <algorithm>
#include <filesystem>

#include <nlohmann/json.hpp>

#include "check/recorded/recording_checker.h"
#include "check/rule.h"
#include "recording/reader.h"
#include "run/recording_file.h"
#include "support/files.h"

namespace aglens::run {
namespace {

RunFinding located(check::Finding finding, const SourcePointer& file) {
  Site site{.function = finding.function == "<module>" ? "" : finding.function,
            .functionLine = finding.functionLine,
            .step = finding.blame.step,
            .origin = finding.span,
            .file = file,
            .otherFeatures = !finding.inherited.empty()};
  return {std::move(finding), std::move(site)};
}

/// Such a finding says little more than the traceback does.
bool onlyRestatesError(const check::Finding& finding) {
  return finding.code == "tracing-error" || finding.code == "graph-error";
}

RichText titleOf(std::string_view code) {
  if (code == "tracing-error") return "Tracing raises an exception.";
  return RichText::format(
      std::ranges::find(check::checkRules(), code, &check::CheckRule::code)->summary);
}

}  // namespace

void beginRecording(const std::string& path, const Request& request, const Environment& environment,
                    const recording::Detail& detail) {
  std::error_code ignored;
  const std::filesystem::path file =
      std::filesystem::absolute(request.module->source().path(), ignored).lexically_normal();
  support::writeFileAtomically(path, text::jsonLine({{"format", recording::kFormatName},
                                                     {"version", recording::kFormatVersion},
                                                     {"command", Json::array({file.string()})},
                                                     {"calls", request.calls},
                                                     {"folder", file.parent_path().string()},
                                                     {"python_version", environment.python},
                                                     {"detail", detailAsJson(detail)}}));
}

std::shared_ptr<const recording::Recording> readTrialRecording(const std::string& path,
                                                               ReachedFunctions& functions,
                                                               const Trial& eager,
                                                               const Trial& converted) {
  const auto run = std::make_shared<recording::Recording>();
  try {
    *run = recording::readRecording(path);
  } catch (const InputError&) {
    return nullptr;
  }
  // The harness lists the file that is run first, and the calls second.
  for (size_t index = 0; index < run->files.size(); ++index) {
    SourcePointer& file = run->files[index];
    if (index > 1 && recording::compareWithDisk(*file) != recording::OnDisk::Same) continue;
    if (const SourcePointer& own = functions.sourceNamed(index == 0 ? "" : file->path()))
      file = own;
  }
  const auto raises = [](const Trial::Call& call) {
    return call.outcome.kind == Outcome::Kind::Raised;
  };
  const bool failsEagerly = std::ranges::any_of(converted.calls, [&](const Trial::Call& call) {
    return raises(call) && !call.differences.empty() &&
           raises(eager.calls[&call - converted.calls.data()]);
  });
  run->comparison = recording::Comparison{.eagerStatus = failsEagerly ? 1 : 0};
  return run;
}

std::vector<RunFinding> findingsOf(const Trial& converted) {
  std::vector<RunFinding> findings;
  if (!converted.recording) return findings;
  for (check::FileFindings& file : check::checkRecording(*converted.recording).files) {
    for (check::Finding& finding : file.findings) {
      if (!onlyRestatesError(finding)) findings.push_back(located(std::move(finding), file.source));
    }
  }
  return findings;
}

std::optional<RunFinding> findingOnException(const Trial& converted, size_t call) {
  const std::optional<size_t> index = converted.calls[call].recordedException;
  if (!converted.recording || !index || *index >= converted.recording->exceptions.size())
    return std::nullopt;
  auto found = check::explainException(*converted.recording, *index);
  if (!found) return std::nullopt;
  return located(std::move(found->second), converted.recording->files[found->first]);
}

Blame blameFinding(RunFinding cause, std::vector<RunFinding>& findings) {
  const check::Finding& finding = cause.finding;
  Blame blame{
      cause.site,
      {titleOf(finding.code), RichText::format("{} {}", {finding.message, finding.advice})}};
  std::erase_if(findings, [&](const RunFinding& each) {
    return each.site.file == cause.site.file && each.site.origin == cause.site.origin &&
           each.finding.code == finding.code;
  });
  cause.role = RunFinding::Role::Cause;
  findings.insert(findings.begin(), std::move(cause));
  return blame;
}

}  // namespace aglens::run
