#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "check/checker.h"
#include "check/project/python_files.h"

namespace aglens::check {

struct FileFindings : ModuleFindings {
  std::string path;
  /// Set if there are findings, skipped cells or misspelt codes.
  SourcePointer source;
  /// Why the file could not be read.
  std::optional<Diagnostic> problem;
  /// The cells of a notebook that do not compile.
  std::vector<syntax::SkippedCode> skipped;
  /// Whether it has findings, and its project requires a TensorFlow that aglens does not know.
  bool isForOlderTensorFlow = false;
};

struct Totals {
  size_t files = 0;
  size_t unreadableFiles = 0;
  size_t skippedCells = 0;
  size_t functions = 0;
  size_t checkedFunctions = 0;
  size_t errors = 0;
  size_t warnings = 0;
  size_t notes = 0;
  size_t silenced = 0;
  size_t heldBack = 0;
  size_t filesForOlderTensorFlow = 0;

  void add(const FileFindings& file);
  void count(const std::vector<Finding>& findings);
  /// "1 error, 2 warnings", or "no findings".
  [[nodiscard]] std::string describeFindings() const;
  /// "Checked 3 of 20 functions in 2 files: 1 error."
  [[nodiscard]] std::string describe() const;
};

/// Hears of a run's results in the order of the files, one call at a time, from any thread.
struct ProjectListener {
  std::function<void(FileFindings)> fileDone;
  /// Each file counts twice: once to read it, and once to check it.
  std::function<void(size_t done, size_t total)> progressed;
};

/// Checks files on up to `jobs` threads. The other files of their projects give context.
void checkFiles(const std::vector<ListedFile>& files, const CheckOptions& options, int jobs,
                const ProjectListener& listener);

}  // namespace aglens::check
