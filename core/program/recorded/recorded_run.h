#pragma once

#include <map>
#include <memory>

#include "check/recorded/recording_checker.h"
#include "program/program.h"
#include "recording/retraces.h"
#include "recording/totals.h"

namespace aglens::program {

/// A finding of a recording, with the index of its file.
struct RecordedFinding {
  size_t file = 0;
  const check::Finding* finding = nullptr;
};

/// "train.py:12" or "train.ipynb:cell 3:2", without folders, for where there is little room.
std::string briefLocation(const SourceFile& file, text::Location location);

/// A recording and all that follows from it. Its parts point into one another, and never change.
/// Once it is made, it serves one thread.
struct RecordedRun {
  /// Runs nothing, and keeps the findings that `codes` allows. Throws InputError.
  explicit RecordedRun(const std::string& file, const check::CodeFilter& codes = {});
  /// One that is in no file, of a text that is in none: a lesson's.
  RecordedRun(const std::string& name, const recording::Recording& carried);
  RecordedRun(const RecordedRun&) = delete;
  RecordedRun& operator=(const RecordedRun&) = delete;
  ~RecordedRun() = default;

  /// The status of the function whose `def` or `lambda` is on that line.
  [[nodiscard]] EntryStatus statusOf(recording::Site definition) const;
  /// Null if TensorFlow made of it what aglens does.
  [[nodiscard]] const recording::GeneratedCode* differenceIn(
      const recording::Conversion& conversion) const;
  /// Whether the function ran while that trace was made.
  [[nodiscard]] bool ranIn(size_t trace, recording::Site definition) const;
  [[nodiscard]] std::optional<size_t> firstTraceWith(recording::Site definition) const;
  [[nodiscard]] bool definesFunction(recording::Site site) const;
  /// It is parsed on first use, and is null if that fails.
  [[nodiscard]] const syntax::ModulePointer& moduleOf(size_t file) const;
  /// That of the innermost function around a line, or around its decorator. Its line is 0 for code
  /// at the top level.
  [[nodiscard]] recording::Site definitionAround(recording::Site site) const;
  /// The line on which the function of that definition ends, or 0.
  [[nodiscard]] int lastLineOf(recording::Site definition) const;
  /// The innermost function around a line, or "<module>". A traceback has generated names.
  [[nodiscard]] std::string functionAround(recording::Site site) const;
  [[nodiscard]] std::string nameOfSite(recording::Site site) const;
  /// "trace 2 of Trainer.step".
  [[nodiscard]] std::string nameOfTrace(size_t trace) const;

  std::string path;
  recording::Recording run;
  recording::Fates fates;
  std::vector<recording::TracedFunction> traced;
  /// For each trace: why it was made, and its number among those of its function, from 1.
  std::vector<recording::TraceReason> reasons;
  std::vector<size_t> traceNumbers;
  check::RecordingFindings checked;
  /// The most severe first.
  std::vector<RecordedFinding> findings;
  /// As of when it was read.
  std::vector<RichText> caveats;
  /// Whether Run or a lesson made it, of the text on show, which need not be in a file.
  bool isOfShownText = false;

 private:
  RecordedRun(std::string name, recording::Recording read, const check::CodeFilter& codes);

  mutable std::map<size_t, syntax::ModulePointer> modules_;
};

using RecordedRunPointer = std::shared_ptr<const RecordedRun>;

}  // namespace aglens::program
