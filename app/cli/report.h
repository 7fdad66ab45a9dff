#pragma once

#include <functional>
#include <string>

#include "app/cli/command.h"
#include "app/cli/terminal.h"
#include "syntax/parsed_module.h"
#include "trace/trace.h"

namespace aglens::cli {

/// What a command has to say about one piece of its input.
struct Report {
  std::string out;
  std::string errors;
  Status status = Status::Success;
  Output kind = Output::Prose;

  /// Adds a line to `errors`. The status stays as it is.
  void add(const Diagnostic& diagnostic, std::string_view severity = "error");
  void addRefusal(const SourceFile& source, const trace::Refusal& refusal);
  /// Says what the function's decorator leaves in doubt. The status stays as it is.
  void addCaveats(const syntax::ParsedModule& module, const syntax::FunctionEntry& function);
  /// Warns of each cell that is skipped, which leaves the status alone.
  void addSkipped(const std::vector<syntax::SkippedCode>& skipped);
  /// Runs `work`, and reports its InputError, if any.
  void attempt(const std::function<void()>& work);
  /// Writes both streams, and gives the status.
  [[nodiscard]] Status print() const;
};

/// Parses each operand and calls `work` on it, on up to `jobs` threads, and prints the reports in
/// the order of the operands. An InputError ends the work on that file alone.
Status reportOnFiles(const Arguments& arguments, int jobs,
                     const std::function<void(const syntax::ModulePointer&, Report&)>& work);

}  // namespace aglens::cli
