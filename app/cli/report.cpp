#include "app/cli/report.h"

#include <algorithm>

#include <fmt/core.h>

#include "app/cli/conversion_flags.h"
#include "pipeline/decorator_options.h"
#include "support/files.h"
#include "support/in_order.h"

namespace aglens::cli {

void Report::add(const Diagnostic& diagnostic, std::string_view severity) {
  errors += text::formatDiagnostic(diagnostic, severity) + '\n';
}

void Report::addRefusal(const SourceFile& source, const trace::Refusal& refusal) {
  const std::string message = fmt::format("[{}] {}", refusal.stage, refusal.message.toPlainText());
  add(source.diagnose(refusal.origin, message));
  status = std::max(status, Status::Negative);
}

void Report::addCaveats(const syntax::ParsedModule& module, const syntax::FunctionEntry& function) {
  for (const Diagnostic& caveat : pipeline::optionCaveats(module, function)) add(caveat, "note");
}

void Report::addSkipped(const std::vector<syntax::SkippedCode>& skipped) {
  for (const syntax::SkippedCode& code : skipped) add(syntax::describeSkipped(code), "warning");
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
                     const std::function<void(const syntax::ModulePointer&, Report&)>& work) {
  const Versions versions = conversionOptions(arguments).versions;
  Status status = Status::Success;
  support::runInOrder(arguments.operands.size(), jobs, [&](size_t index) {
    Report report;
    report.attempt([&] {
      const syntax::ModulePointer module =
          syntax::ParsedModule::parse(support::readSource(arguments.operands[index]), versions);
      report.addSkipped(module->skipped());
      work(module, report);
    });
    return [&status, report = std::move(report)] { status = std::max(status, report.print()); };
  });
  return status;
}

}  // namespace aglens::cli
