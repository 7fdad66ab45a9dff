#include "app/cli/report.h"

#include <algorithm>

#include <fmt/core.h>

#include "pipeline/decorator_options.h"
#include "text/in_order.h"

namespace aglens::cli {

void Report::addRefusal(const SourceFile& source, const Refusal& refusal) {
  const std::string message = fmt::format("[{}] {}", refusal.stage, refusal.message.toPlainText());
  errors += formatDiagnostic(source.diagnose(refusal.origin, message)) + '\n';
  status = std::max(status, Status::Negative);
}

void Report::addCaveats(const ParsedModule& module, const FunctionEntry& function) {
  for (const Diagnostic& caveat : optionCaveats(module, function)) {
    errors += formatDiagnostic(caveat, "note") + '\n';
  }
}

void Report::addSkipped(const std::vector<SkippedCode>& skipped) {
  for (const SkippedCode& code : skipped) {
    errors += formatDiagnostic(describeSkipped(code), "warning") + '\n';
  }
}

void Report::attempt(const std::function<void()>& work) {
  try {
    work();
  } catch (const InputError& error) {
    errors.append(error.what()).append("\n");
    status = Status::BadInput;
  }
}

Status Report::print() const {
  printOutput(out, kind);
  printError(errors);
  return status;
}

Status reportOnFiles(const Arguments& arguments, int jobs,
                     const std::function<void(const ModulePointer&, Report&)>& work) {
  Status status = Status::Success;
  runInOrder(arguments.operands.size(), jobs, [&](size_t index) {
    Report report;
    report.attempt([&] {
      const ModulePointer module = ParsedModule::parse(SourceFile::read(arguments.operands[index]));
      report.addSkipped(module->skipped());
      work(module, report);
    });
    return [&status, report = std::move(report)] { status = std::max(status, report.print()); };
  });
  return status;
}

}  // namespace aglens::cli
