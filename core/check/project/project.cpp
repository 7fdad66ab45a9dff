#include "check/project/project.h"

#include <fmt/core.h>

#include "check/project/programs.h"
#include "check/project/requirements.h"
#include "semantic/imports.h"
#include "support/deep_stack.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/in_order.h"
#include "text/words.h"

namespace aglens::check {
namespace {

class ProjectRun {
 public:
  ProjectRun(const std::vector<ListedFile>& files, const CheckOptions& options,
             const ProjectListener& listener)
      : files_(files),
        options_(options),
        listener_(listener),
        modules_(files.size()),
        problems_(files.size()) {}

  void run(int jobs) {
    support::runInOrder(files_.size(), jobs, [this](size_t file) { return read(file); });
    support::withDeepStack([&] { programs_ = inferPrograms(modules_, options_, jobs); });
    support::runInOrder(files_.size(), jobs, [this](size_t file) { return check(file); });
  }

 private:
  void advance() {
    if (listener_.progressed) listener_.progressed(++done_, files_.size() * 2);
  }

  /// A file that fails is reported in its turn, and spoils no other.
  void attempt(size_t file, const std::function<void()>& work) {
    try {
      if (!options_.isCancelled()) work();
    } catch (const text::NotPython& error) {
      if (!files_[file].foundInFolder) problems_[file] = error.diagnostic();
    } catch (const InputError& error) {
      problems_[file] = error.diagnostic();
    } catch (const std::exception&) {
      problems_[file] = {support::describeCurrentException(), files_[file].path};
    }
  }

  std::function<void()> read(size_t file) {
    attempt(file, [&] {
      const ListedFile& listed = files_[file];
      modules_[file] = syntax::ParsedModule::parse(
          listed.edited ? listed.edited : support::readSource(listed.path),
          options_.conversion.versions);
    });
    return [this] { advance(); };
  }

  std::function<void()> check(size_t file) {
    // A program's memory is given back after its last file.
    const syntax::ModulePointer module = std::move(modules_[file]);
    const Program program = std::move(programs_[file]);
    if (!module && !problems_[file]) return [this] { advance(); };
    FileFindings result;
    if (module) {
      attempt(file, [&] {
        result = {checkModule(module, options_, factsOf(program, *module))};
        result.skipped = module->skipped();
        if (!result.findings.empty() || !result.skipped.empty() || !result.warnings.empty())
          result.source = module->sourcePointer();
      });
    }
    result.path = files_[file].path;
    result.problem = problems_[file];
    return [this, result = std::move(result)]() mutable {
      if (options_.isCancelled()) return;
      result.isForOlderTensorFlow =
          !result.findings.empty() &&
          requirements_.of(semantic::Imports::keyOf(result.path)).isTooOld;
      listener_.fileDone(std::move(result));
      advance();
    };
  }

  const std::vector<ListedFile>& files_;
  const CheckOptions& options_;
  const ProjectListener& listener_;
  size_t done_ = 0;
  std::vector<syntax::ModulePointer> modules_;
  std::vector<std::optional<Diagnostic>> problems_;
  std::vector<Program> programs_;
  Requirements requirements_;
};

}  // namespace

void Totals::add(const FileFindings& file) {
  ++(file.problem ? unreadableFiles : files);
  skippedCells += file.skipped.size();
  functions += file.functionCount;
  checkedFunctions += file.checked.size();
  silenced += file.silencedCount;
  heldBack += file.heldBackCount;
  if (file.isForOlderTensorFlow) ++filesForOlderTensorFlow;
  count(file.findings);
}

void Totals::count(const std::vector<Finding>& findings) {
  errors += std::ranges::count(findings, Severity::Error, &Finding::severity);
  warnings += std::ranges::count(findings, Severity::Warning, &Finding::severity);
  notes += std::ranges::count(findings, Severity::Note, &Finding::severity);
}

std::string Totals::describeFindings() const {
  std::string text;
  for (const auto& [number, noun] :
       {std::pair(errors, "error"), {warnings, "warning"}, {notes, "note"}}) {
    if (number != 0) text.append(text.empty() ? "" : ", ").append(text::counted(number, noun));
  }
  if (text.empty()) text = "no findings";
  return silenced == 0 ? text : fmt::format("{} ({} silenced)", text, silenced);
}

std::string Totals::describe() const {
  const std::string share =
      checkedFunctions == functions ? "" : fmt::format("{} of ", checkedFunctions);
  std::string text =
      fmt::format("Checked {}{} in {}: {}.", share, text::counted(functions, "function"),
                  text::counted(files, "file"), describeFindings());
  if (heldBack != 0) {
    text += fmt::format(" --all adds {} on code that a condition may guard.",
                        text::counted(heldBack, "note"));
  }
  if (filesForOlderTensorFlow != 0) {
    text += fmt::format(
        " The findings in {} are for TensorFlow 2.10 and later, but the project requires an older "
        "one.",
        text::counted(filesForOlderTensorFlow, "file"));
  }
  if (unreadableFiles != 0)
    text += fmt::format(" {} could not be read.", text::counted(unreadableFiles, "file"));
  if (skippedCells != 0) {
    text += fmt::format(" Skipped {} with a syntax error.", text::counted(skippedCells, "cell"));
  }
  return text;
}

void checkFiles(const std::vector<ListedFile>& files, const CheckOptions& options, int jobs,
                const ProjectListener& listener) {
  ProjectRun(files, options, listener).run(jobs);
}

}  // namespace aglens::check
