#include "program/python_program.h"

#include <algorithm>

#include "check/checker.h"
#include "explain/conversion_trace.h"
#include "pipeline/decorator_options.h"
#include "semantic/features.h"
#include "syntax/version_table.h"
#include "text/pasted_code.h"
#include "text/words.h"

namespace aglens::program {
namespace {

class PythonProgram : public Program {
 public:
  PythonProgram(const SourcePointer& source, const Versions& versions)
      : Program(source), module_(syntax::ParsedModule::parseEdited(source, versions)) {
    for (const syntax::FunctionEntry& function : module_->functions()) {
      entries_.push_back({function.name, function.span});
    }
  }

  [[nodiscard]] const syntax::ModulePointer& module() const { return module_; }
  [[nodiscard]] const std::vector<Entry>& entries() const override { return entries_; }

  [[nodiscard]] int entryNamed(std::string_view name) const override {
    return static_cast<int>(&module_->function(name) - module_->functions().data());
  }

  /// What AutoGraph is most likely to be given: a `tf.function`, or else a layer's `call`.
  [[nodiscard]] int firstEntry() const override {
    const auto& functions = module_->functions();
    const auto best =
        std::ranges::max_element(functions, {}, [this](const syntax::FunctionEntry& each) {
          return std::pair(semantic::decoratorOptions(*module_, each).decorated,
                           each.name.ends_with(".call") || each.name.ends_with(".train_step"));
        });
    return static_cast<int>(best - functions.begin());
  }

  [[nodiscard]] std::vector<SourceProblem> problems() const override {
    std::vector<SourceProblem> found;
    for (const syntax::SkippedCode& code : module_->skipped()) {
      const Diagnostic error = forWindow(syntax::describeSkipped(code));
      found.push_back({Severity::Error, error.span, error.message, code.span});
    }
    return found;
  }

  [[nodiscard]] TracePointer trace(int entry, const Options& options) const override {
    return explain::traceFunction(module_, module_->functions()[entry], options);
  }

  [[nodiscard]] EntryStatus status(int entry, const Options& options) const override {
    if (!semantic::decoratorOptions(*module_, module_->functions()[entry]).autograph) {
      return {Severity::Note, "not converted", "Its `tf.function` has `autograph=False`.", false,
              EntryStatus::Unconverted::Probably};
    }
    const std::vector<check::Finding> findings =
        check::checkFunction(module_, module_->functions()[entry], {options});
    const auto mostSevere = std::ranges::max_element(findings, {}, &check::Finding::severity);
    if (mostSevere == findings.end() || mostSevere->severity == check::Severity::Note) {
      return {Severity::None, "can be converted",
              "AutoGraph can convert it, if something traces it."};
    }
    const bool isError = mostSevere->severity == check::Severity::Error;
    return {severityOf(*mostSevere), isError ? "refused" : "may differ",
            mostSevere->message.toPlainText()};
  }

  [[nodiscard]] std::vector<std::string> describeOptions(int entry,
                                                         const Options& options) const override {
    std::vector<std::string> phrases = syntax::notesOnVersions(options.versions);
    for (const Feature feature : options.features) phrases.emplace_back(semantic::nameOf(feature));
    if (!options.recursive) phrases.emplace_back("not recursive");
    if (options.guardSideEffects) phrases.emplace_back("side effects guarded");
    if (entry < 0) return phrases;
    const semantic::DecoratorOptions decorator =
        semantic::decoratorOptions(*module_, module_->functions()[entry]);
    std::string features;
    for (const Feature feature : decorator.features) {
      features.append(features.empty() ? "" : ", ").append(semantic::nameOf(feature));
    }
    if (!features.empty()) phrases.push_back(features + " from the decorator");
    if (!decorator.autograph) phrases.emplace_back("the decorator turns AutoGraph off");
    if (std::ranges::count(decorator.notes, semantic::OptionNote::Kind::Unknown,
                           &semantic::OptionNote::kind) != 0) {
      phrases.emplace_back("the decorator's options are not known");
    }
    return phrases;
  }

 private:
  syntax::ModulePointer module_;
  std::vector<Entry> entries_;
};

// Indentation means something where the code joins other code, and only there.
std::optional<std::string> tidyPython(std::string_view pasted, bool alone) {
  const size_t start = std::min(pasted.size(), pasted.find_first_not_of(" \t\r\n"));
  if (!alone && !pasted.substr(start).starts_with(">>>")) return std::nullopt;
  return text::tidyPastedCode(pasted);
}

}  // namespace

const Language kPython{.entryName = "function",
                       .anEntry = "a function",
                       .listTitle = "Functions",
                       .treeTitle = "Syntax tree",
                       .refusalTitle = "Refused at {}",
                       .rewritesSource = true,
                       .tidyPasted = tidyPython};

DocumentKind pythonKind() {
  return {&kPython,
          [](const SourcePointer& source, const Versions& versions) {
            try {
              return std::make_shared<PythonProgram>(source, versions);
            } catch (const InputError& error) {
              throw InputError(forWindow(error.diagnostic()));
            }
          },
          &SourceFile::toBytes,
          [](const Versions& versions) {
            return "AutoGraph as in " + syntax::describeVersions(versions);
          }};
}

syntax::ModulePointer moduleOf(const ProgramPointer& program) {
  const auto* python = dynamic_cast<const PythonProgram*>(program.get());
  return python == nullptr ? nullptr : python->module();
}

const syntax::FunctionEntry* functionOf(const EntryRef& entry) {
  const syntax::ModulePointer module = moduleOf(entry.program);
  return module && entry.index >= 0 ? &module->functions()[entry.index] : nullptr;
}

Diagnostic forWindow(Diagnostic error) {
  error.message =
      text::replaceAll(error.message, "the version with " + std::string(syntax::kPython.flag),
                       "Options ▸ Python version ▸");
  return error;
}

Severity severityOf(const check::Finding& finding) {
  if (finding.severity == check::Severity::Error) return Severity::Error;
  return finding.severity == check::Severity::Warning ? Severity::Warning : Severity::Note;
}

SourceProblem problemOf(const check::Finding& finding) {
  std::string message = finding.message.toPlainText() + " [" + std::string(finding.code) + "]";
  if (!finding.advice.empty()) message.append("\n").append(finding.advice.toPlainText());
  return {severityOf(finding), finding.span, std::move(message)};
}

Target targetOf(const check::Finding& finding) {
  if (finding.function == check::kAnonymous || finding.function == check::kTopLevel)
    return {.caret = finding.span};
  // No step is to blame for a mistake of tracing, so its code is selected.
  if (finding.blame.stage.empty() && !finding.evidence.empty())
    return {.line = finding.functionLine, .spot = finding.span, .caret = finding.span};
  const auto blamed = [blame = finding.blame](const trace::Trace& trace) {
    if (blame.step != 0) return trace::stopAtStep(trace, blame.step);
    if (const auto stage = trace::stageNamed(trace, blame.stage))
      return trace::stopAtStage(trace, *stage);
    // A refusal stands after the last stage that finished.
    return trace.refusal() ? trace::lastStop(trace) : trace::Stop{};
  };
  return {.line = finding.functionLine, .spot = blamed, .caret = finding.span};
}

}  // namespace aglens::program
