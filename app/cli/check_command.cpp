#include <algorithm>
#include <chrono>
#include <cstdio>
#include <set>
#include <tuple>

#include <fmt/core.h>

#include "app/cli/command.h"
#include "app/cli/conversion_flags.h"
#include "app/cli/report.h"
#include "app/cli/setting_flags.h"
#include "check/fix/fixing.h"
#include "check/fix/saving.h"
#include "check/report/finding_formats.h"
#include "check/settings/settings_search.h"
#include "program/recorded/replacing.h"
#include "text/words.h"

namespace aglens::cli {
namespace {

/// One line on standard error that is rewritten in place, if that is a terminal.
class ProgressLine {
 public:
  void show(size_t done, size_t total) {
    const Clock::time_point now = Clock::now();
    if (!enabled_ || now - drawn_ < std::chrono::milliseconds(100)) return;
    drawn_ = now;
    visible_ = true;
    static_cast<void>(std::fflush(stdout));
    fmt::print(stderr, "\rChecking… {}%", 100 * done / total);
  }

  void clear() {
    if (visible_) fmt::print(stderr, "\r\x1b[K");
    visible_ = false;
  }

 private:
  using Clock = std::chrono::steady_clock;
  bool enabled_ = isCapableTerminal(stderr);
  bool visible_ = false;
  Clock::time_point drawn_ = Clock::now();
};

std::string asLine(const std::string& text) {
  return text.empty() ? text : text + '\n';
}

class FindingPrinter {
 public:
  explicit FindingPrinter(const Arguments& arguments)
      : json_(arguments.has("--json")), sarif_(arguments.has("--sarif")) {
    if (sarif_) emit({check::SarifWriter::begin(AGLENS_VERSION)});
  }

  void add(const check::FileFindings& file, const Options& conversion) {
    totals_.add(file);
    Report report{.out = render(file, conversion), .kind = Output::Coloured};
    report.addSkipped(file.skipped);
    for (const Diagnostic& warning : file.warnings) report.add(warning, "warning");
    if (file.problem) report.add(*file.problem);
    emit(report);
  }

  /// `before` is a line to put before the summary. Only people need the `hint`.
  void finish(const std::string& before, const std::string& hint) {
    std::string summary = asLine(before) + totals_.describe();
    if (totals_.checkedFunctions == 0 && totals_.functions != 0) {
      summary +=
          " aglens found no function here that `tf.function`, `tf.data` or Keras would trace; "
          "--all "
          "checks every function.";
    }
    summary += '\n';
    if (json_ || sarif_) {
      emit({sarif_ ? sarifWriter_.end() : "", summary});
    } else {
      emit({summary + asLine(hint)});
    }
  }

  ProgressLine progress;

 private:
  std::string render(const check::FileFindings& file, const Options& conversion) {
    if (sarif_) return sarifWriter_.add(file);
    return json_ ? findingsAsJson(file) : findingsAsText(file, conversion, colour_);
  }

  void emit(const Report& report) {
    if (!report.out.empty() || !report.errors.empty()) progress.clear();
    static_cast<void>(report.print());
  }

  bool json_;
  bool sarif_;
  bool colour_ = wantsColour(stdout);
  check::SarifWriter sarifWriter_;
  check::Totals totals_;
};

void refuseClashingFlags(const Arguments& arguments) {
  for (const auto& [first, second] : {std::pair("--json", "--sarif"),
                                      {"--diff", "--json"},
                                      {"--diff", "--sarif"},
                                      {"--recording", "--fix"},
                                      {"--recording", "--diff"},
                                      {"--unsafe-fixes", "--no-unsafe-fixes"}}) {
    arguments.refuseBoth(first, second);
  }
  if (!arguments.has("--fix") || arguments.has("--diff")) return;
  for (const std::string& path : arguments.operands) {
    if (check::namesStream(path))
      throw InputError({"--fix changes only regular files; --diff prints the edits", path});
  }
}

class CheckRun {
 public:
  explicit CheckRun(const Arguments& arguments)
      : arguments_(arguments),
        conversion_(conversionOptions(arguments)),
        jobs_(jobCount(arguments)) {
    // A mistake in the flags is reported even if there is no file.
    static_cast<void>(withFlags({}, arguments));
    std::vector<check::ListedFile> files = check::pythonFilesAt(arguments.operands);
    groups_ = arguments.has("--isolated")
                  ? std::vector<check::FileGroup>{{{}, std::move(files)}}
                  : check::groupBySettings(std::move(files), arguments.has("--force-exclude"));
    for (check::FileGroup& group : groups_) {
      group.settings = withFlags(group.settings, arguments);
      for (const std::string& note : syntax::notesOnVersions(group.settings.versionsOr({})))
        printError(text::formatDiagnostic({note, group.settings.path}, "note") + '\n');
    }
    if (const std::optional<std::string> path = arguments.value("--recording"))
      recorded_.emplace(*path);
  }

  Status printDiffs() {
    for (const check::FileGroup& group : groups_) {
      for (const check::FixedFile& file : fix(group)) {
        Report report{.out = diffOfFixes(file), .errors = describeDropped(file)};
        report.kind = Output::Code;
        if (file.isChanged()) report.status = Status::Negative;
        if (file.problem) report.attempt([&] { throw InputError(*file.problem); });
        status_ = std::max(status_, report.print());
        fixes_.addMade(file);
        fixes_.unsafe += file.unsafeCount;
      }
    }
    std::string summary = fixes_.describeMade("--fix would fix");
    if (summary.empty()) summary = "--fix would change nothing.";
    if (fixes_.unsafe != 0)
      summary += fmt::format(" --unsafe-fixes adds {}.", text::counted(fixes_.unsafe, "finding"));
    printError(summary + '\n');
    return status_;
  }

  void writeFixes() {
    for (const check::FileGroup& group : groups_) {
      for (const check::FixedFile& file : fix(group)) {
        Report report{.errors = describeDropped(file)};
        report.attempt([&] {
          if (file.isChanged()) check::saveFixes(file);
          fixes_.addMade(file);
        });
        status_ = std::max(status_, report.print());
        for (const check::DroppedFix& dropped : file.dropped)
          dropped_.emplace(file.path, dropped.finding.code, dropped.finding.span.begin);
      }
    }
  }

  Status printFindings() {
    FindingPrinter printer(arguments_);
    for (const check::FileGroup& group : groups_) checkGroup(group, printer);
    const bool allowsUnsafe = std::ranges::all_of(
        groups_, [](const check::FileGroup& group) { return group.settings.unsafeFixes; });
    std::string hint = fixes_.describeAvailable(allowsUnsafe);
    if (recorded_ && !hint.empty()) hint.insert(0, "Without --recording, ");
    printer.finish(recorded_ ? describeReplacement() : fixes_.describeMade("Fixed"), hint);
    return status_;
  }

 private:
  [[nodiscard]] std::vector<check::FixedFile> fix(const check::FileGroup& group) const {
    return check::fixFiles(group.files, group.settings.appliedTo({conversion_}),
                           group.settings.unsafeFixes, jobs_);
  }

  static std::string describeDropped(const check::FixedFile& file) {
    std::string text;
    for (const check::DroppedFix& dropped : file.dropped)
      text += text::formatDiagnostic(dropped.describe(file.path), "note") + '\n';
    return text;
  }

  void applyRecording(const check::CodeFilter& codes, check::FileFindings& file) {
    const program::Coverage coverage = program::applyRecording(*recorded_, codes, file);
    if (coverage == program::Coverage::Replaced) ++replacedFiles_;
    if (coverage != program::Coverage::Changed) return;
    // Every format shows these as warnings about the file.
    file.warnings.push_back(
        {"the file has changed since it was recorded, so its findings are inferred; record the "
         "program again",
         file.path});
  }

  [[nodiscard]] std::string describeReplacement() const {
    if (replacedFiles_ == 0)
      return "The recording has none of these files as they are now, so all findings are inferred.";
    return fmt::format("The recording replaces inference for the code that it ran in {}.",
                       text::counted(replacedFiles_, "file"));
  }

  void checkGroup(const check::FileGroup& group, FindingPrinter& printer) {
    const check::CheckOptions options = group.settings.appliedTo({conversion_});
    check::Totals totals;
    const auto fileDone = [&](check::FileFindings file) {
      if (recorded_) applyRecording(options.codes, file);
      // A fix that has just been dropped is not offered again.
      for (check::Finding& finding : file.findings) {
        if (dropped_.contains({file.path, finding.code, finding.span.begin})) finding.fix = {};
      }
      totals.add(file);
      fixes_.addAvailable(file.findings);
      printer.add(file, options.conversion);
    };
    check::checkFiles(group.files, options, jobs_, {fileDone, [&](size_t done, size_t total) {
                                                      printer.progress.show(done, total);
                                                    }});
    if (group.settings.fails(totals)) status_ = std::max(status_, Status::Negative);
    if (totals.unreadableFiles != 0) status_ = Status::BadInput;
  }

  const Arguments& arguments_;
  Options conversion_;
  int jobs_;
  std::vector<check::FileGroup> groups_;
  std::optional<program::RecordedRun> recorded_;
  size_t replacedFiles_ = 0;
  check::FixTotals fixes_;
  /// Each is a path, a code and an offset.
  std::set<std::tuple<std::string, std::string_view, uint32_t>> dropped_;
  Status status_ = Status::Success;
};

}  // namespace

Status runCheck(const Arguments& arguments) {
  refuseClashingFlags(arguments);
  CheckRun run(arguments);
  if (arguments.has("--diff")) return run.printDiffs();
  if (arguments.has("--fix")) run.writeFixes();
  return run.printFindings();
}

}  // namespace aglens::cli
