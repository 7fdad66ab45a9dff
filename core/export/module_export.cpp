#include "export/module_export.h"

#include <algorithm>
#include <array>
#include <deque>

#include <fmt/core.h>

#include "export/eager_body.h"
#include "export/function_body.h"
#include "export/instance_marks.h"
#include "export/module_plan.h"
#include "export/module_preamble.h"
#include "export/operator_calls.h"
#include "export/readable/line_wrapper.h"
#include "export/readable/readable_code.h"
#include "pipeline/decorator_options.h"
#include "pipeline/runnable_code.h"
#include "support/deep_stack.h"
#include "syntax/blocks.h"
#include "text/encoding.h"
#include "text/words.h"

namespace aglens::exporting {
namespace {

constexpr int kCommentColumns = 88;

/// Edits may touch, but not overlap. Those at one place apply in the order given.
MappedText withEdits(const MappedText& text, const std::vector<SourceEdit>& edits) {
  std::multimap<uint32_t, const SourceEdit*> inOrder;
  for (const SourceEdit& edit : edits) inOrder.emplace(edit.range.begin, &edit);
  MappedText result;
  uint32_t done = 0;
  for (const auto& [begin, edit] : inOrder) {
    result.append(text, {done, begin}).append(edit->text);
    done = edit->range.end;
  }
  result.append(text, {done, text.size()});
  return result;
}

class ModuleExporter {
 public:
  ModuleExporter(const syntax::ModulePointer& module, const ModuleRequest& request,
                 const inference::Inference* program, const PlaceInPackage* place)
      : module_(module),
        request_(request),
        source_(module->source()),
        layout_(source_),
        plan_(module, request, program, place),
        place_(place) {
    if (place == nullptr)
      pipeline::requireStage(request.stage, *module, plan_.candidates(), request.options);
    for (int suffix = 1; layout_.usesName(operators_); ++suffix) {
      operators_ = fmt::format("ag{}__", suffix);
    }
  }

  ExportedModule run() {
    for (const syntax::FunctionEntry* function : plan_.candidates()) {
      if (request_.cancelled && request_.cancelled())
        throw InputError({"the export was cancelled"});
      if (function->span.begin >= settledUpTo_) decide(*function);
    }
    markInstances();
    result_.differs = !functions_.empty() || !edits_.empty();
    declareUtf8();
    std::string ending;
    if (!functions_.empty()) {
      reshapeFunctions();
      ending = insertPreamble();
      warnOfRuntime();
    }
    for (ExportedFunction& function : functions_) {
      if (operators_ != kOperatorsName) renameOperators(function.root);
      std::ranges::move(replaceBody(function, layout_, operators_, request_.style),
                        std::back_inserter(edits_));
    }
    result_.code = withEdits(layout_.mapped(), edits_);
    if (!result_.code.text().ends_with('\n')) result_.code.append("\n");
    result_.code.append(ending, MappedText::kNoOrigin);
    result_.source = module_->sourcePointer();
    return std::move(result_);
  }

 private:
  void decide(const syntax::FunctionEntry& function) {
    const Verdict verdict = plan_.verdictOn(function);
    if (!verdict.opens) settledUpTo_ = function.span.end;
    if (verdict.left) return leaveAsWritten(function, *verdict.left, verdict.reason);
    Options options = request_.options;
    options.features.insert(verdict.features.begin(), verdict.features.end());
    ExportedFunction& exported = functions_.emplace_back(module_, function, options);
    pipeline::Converter& converter = exported.converter;
    const size_t wanted = pipeline::stageIndexOrPrevious(request_.stage, converter.options());
    for (size_t stage = 0; converter.advance() != nullptr; ++stage) {
      if (stage == wanted) exported.root = pipeline::runnableTree(converter.root(), exported.tree);
    }
    if (const std::optional<trace::Refusal> refusal = converter.refusal()) {
      functions_.pop_back();
      return leaveRefused(function, *refusal);
    }
    exported.keepsEagerBody = verdict.mayRunEagerly;
    exported.isOfUnknownUse = verdict.isOfUnknownUse;
    ++result_.converted;
    if (verdict.goesBeyondTensorFlow) ++result_.beyondTensorFlow;
    std::ranges::move(pipeline::optionCaveats(*module_, function),
                      std::back_inserter(result_.caveats));
    if (std::optional<Diagnostic> risk = plan_.riskOf(function, verdict))
      result_.risks.push_back(std::move(*risk));
  }

  /// They come first, so that a comment on a function stays directly above it.
  void markInstances() {
    std::vector<const Node*> converted;
    converted.reserve(functions_.size());
    for (const ExportedFunction& function : functions_) converted.push_back(function.entry.node);
    const bool mayBeReplaced = plan_.programTraces() && (place_ != nullptr || !converted.empty());
    const std::vector<SourceEdit> marks =
        instanceMarks(*module_, layout_, converted, mayBeReplaced);
    edits_.insert(edits_.begin(), marks.begin(), marks.end());
  }

  void leaveRefused(const syntax::FunctionEntry& function, const trace::Refusal& refusal) {
    const std::string message = refusal.message.toPlainText();
    leaveAsWritten(function, LeftBecause::Refused, message);
    result_.warnings.push_back(source_.diagnose(
        refusal.origin, fmt::format("'{}' stays as written. {}", function.name, message)));
    // A function inside it may have been asked for too.
    if (!request_.functions.empty()) settledUpTo_ = function.span.begin;
  }

  void leaveAsWritten(const syntax::FunctionEntry& function, LeftBecause cause,
                      std::string_view reason) {
    ++result_.left[cause];
    const uint32_t offset = layout_.logicalLine(function.span.begin).begin;
    const std::string comment =
        wrappedComment(fmt::format("aglens left this {} as written. {}",
                                   function.node->is(Kind::Lambda) ? "lambda" : "function", reason),
                       layout_.indentation(offset), kCommentColumns);
    edits_.push_back({{offset, offset}, {comment, offset}});
  }

  /// What one function may leave out depends on all the others.
  void reshapeFunctions() {
    const bool isReadable = request_.style == Style::Readable;
    const auto isInQuestion = [](const ExportedFunction& function) {
      return function.keepsEagerBody || function.isOfUnknownUse;
    };
    if (!isReadable && std::ranges::none_of(functions_, isInQuestion)) return;
    std::set<const Node*> converted;
    for (const ExportedFunction& function : functions_) converted.insert(function.entry.node);
    const PlainCalls calls(*module_, std::move(converted));
    // Where the user has an `ag__` too, nothing that looks like an operator is sure to be one.
    const bool knowsOperators = operators_ == kOperatorsName;
    for (ExportedFunction& function : functions_) {
      const Node* written = function.entry.node;
      const bool hasCode = written->is(Kind::Lambda) || written->body().size() > 1 ||
                           !syntax::isStringStatement(written->body().front());
      const bool matters = isInQuestion(function) && hasCode &&
                           (!knowsOperators || conversionMatters(function, calls));
      function.keepsEagerBody = function.keepsEagerBody && matters;
      if (function.isOfUnknownUse && matters) ++result_.ofUnknownUse;
    }
    if (isReadable && knowsOperators) makeReadable(functions_, calls, layout_);
    for (ExportedFunction& function : functions_) {
      if (!function.keepsEagerBody) continue;
      guardConvertedBody(function, operators_);
      ++result_.withEagerBody;
    }
  }

  /// As late as may be, so that the user's docstring, `__future__` imports and settings of the
  /// environment all come before TensorFlow is imported. It gives what is to end the file.
  std::string insertPreamble() {
    PreambleNeeds needs{operators_, request_.stage, request_.runtime, result_.withEagerBody > 0};
    needs.versions = request_.options.versions;
    needs.namesUsualOptions = std::ranges::any_of(functions_, &ExportedFunction::namesUsualOptions);
    if (needs.runtime == Runtime::Either && plan_.needsTensorFlow())
      needs.runtime = Runtime::TensorFlow;
    if (needs.runtime != Runtime::TensorFlow && place_ != nullptr)
      needs.foldersUp = place_->foldersUp;
    result_.importsSharedRuntime = needs.foldersUp.has_value();
    const Node* holder = *std::ranges::find_if(module_->root()->body(), [&](const Node* statement) {
      return statement->origin.end >= functions_.front().entry.span.end;
    });
    const bool decorated = holder->isDefinition() && !holder->decorators().empty();
    const uint32_t offset =
        layout_.startWithComments((decorated ? holder->decorators()[0] : holder)->origin.begin);
    ModulePreamble preamble = modulePreamble(needs);
    edits_.insert(edits_.begin(), {{offset, offset}, {preamble.opening, MappedText::kNoOrigin}});
    return std::move(preamble.ending);
  }

  void warnOfRuntime() {
    if (request_.runtime != Runtime::Python || !plan_.programTraces()) return;
    result_.risks.push_back(
        {"TensorFlow traces this program, but the Python runtime cannot branch or loop on a tensor",
         source_.path()});
  }

  void renameOperators(Node* node) const {
    if (isOperator(node)) node->value()->text = operators_;
    syntax::forEachChild(node, [this](Node* child) { renameOperators(child); });
  }

  /// A string that was written with escapes may be printed with characters that the user's encoding
  /// lacks.
  void declareUtf8() {
    const Span name = text::findCodingName(source_.text());
    if (!name.empty()) edits_.push_back({name, {"utf-8", name.begin}});
  }

  const syntax::ModulePointer& module_;
  const ModuleRequest& request_;
  const SourceFile& source_;
  SourceLayout layout_;
  ModulePlan plan_;
  const PlaceInPackage* place_;
  /// `ag__`, unless the user's code has a use for that name.
  std::string operators_{kOperatorsName};
  std::deque<ExportedFunction> functions_;
  std::vector<SourceEdit> edits_;
  /// A function inside a converted one has been converted with it.
  uint32_t settledUpTo_ = 0;
  ExportedModule result_;
};

/// Code that compiles in AutoGraph's own file may not in its place, as when that is deeply nested.
ExportedModule checkedToCompile(ExportedModule module) {
  try {
    static_cast<void>(
        syntax::ParsedModule::parse(SourceFile::fromText("module.py", module.code.text())));
  } catch (const InputError& error) {
    throw InputError({"Python would not compile the exported module: " + error.diagnostic().message,
                      module.source->path()});
  }
  return module;
}

void requireExportable(const syntax::ParsedModule& module) {
  if (hasModulePreamble(module.source().text())) {
    throw InputError({"this is an exported module already; export the file that it was made from",
                      module.source().path()});
  }
  // Python would not import the file either, so no module can stand in for it.
  if (!module.source().isNotebook() && !module.skipped().empty()) {
    throw InputError(module.skipped().front().error);
  }
}

ExportedModule exportAlone(const syntax::ModulePointer& module, const ModuleRequest& request) {
  const InferredProgram program = programsOf({module}, request).front();
  return ModuleExporter(module, request, program.get(), nullptr).run();
}

/// A notebook is exported from its plain Python, which has the same functions on the same lines.
ExportedModule exportNotebook(const syntax::ParsedModule& notebook, ModuleRequest request) {
  const syntax::ModulePointer plain = syntax::ParsedModule::parse(notebook.plainSource());
  for (const syntax::FunctionEntry*& function : request.functions) {
    function = &plain->functions().at(function - notebook.functions().data());
  }
  ExportedModule result = exportAlone(plain, request);
  for (Diagnostic& warning : result.warnings) {
    warning = notebook.source().diagnose(notebook.toSource(warning.span), warning.message);
  }
  return result;
}

}  // namespace

void ModuleOutcome::add(const ModuleOutcome& other) {
  converted += other.converted;
  beyondTensorFlow += other.beyondTensorFlow;
  ofUnknownUse += other.ofUnknownUse;
  withEagerBody += other.withEagerBody;
  for (const auto& [cause, count] : other.left) left[cause] += count;
  warnings.insert(warnings.end(), other.warnings.begin(), other.warnings.end());
  risks.insert(risks.end(), other.risks.begin(), other.risks.end());
  caveats.insert(caveats.end(), other.caveats.begin(), other.caveats.end());
}

bool ModuleOutcome::restsOnInference() const {
  return withEagerBody > 0 || beyondTensorFlow > 0 ||
         (!left.empty() && left.begin()->first < LeftBecause::Refused);
}

std::string ModuleOutcome::describe() const {
  constexpr auto kCauses = std::to_array<std::string_view>(
      {"only run eagerly", "traced but not converted", "whose use aglens does not know",
       "left for TensorFlow to convert", "refused by AutoGraph", "marked or unfit for conversion"});
  std::string text = "Converted " + text::counted(converted, "function");
  if (withEagerBody > 0)
    text += fmt::format(", {} with the written body kept for eager calls", withEagerBody);
  std::vector<std::string> parts;
  parts.reserve(left.size());
  for (const auto& [cause, count] : left)
    parts.push_back(fmt::format("{} {}", count, kCauses.at(static_cast<size_t>(cause))));
  if (!parts.empty()) text += ". Left as written, each under a comment: " + text::joined(parts);
  return text + '.';
}

std::string ModuleOutcome::describeDoubts() const {
  std::string text;
  if (beyondTensorFlow > 0) {
    text += fmt::format(
        "TensorFlow would not convert {} of the converted functions, though it traces them. ",
        beyondTensorFlow);
  }
  if (ofUnknownUse > 0)
    text += fmt::format("For {} of the converted functions, the files show no use. ", ofUnknownUse);
  if (text.empty()) return text;
  return text +
         "Where TensorFlow would run one without converting it, an eager tensor may now act as a "
         "symbolic one, so that `int(size)` gives a tensor. To leave them as written, "
         "export only what TensorFlow converts.";
}

ExportedModule exportModule(const syntax::ModulePointer& module, const ModuleRequest& request) {
  requireExportable(*module);
  ExportedModule result;
  support::withDeepStack([&] {
    result = module->source().isNotebook() ? exportNotebook(*module, request)
                                           : exportAlone(module, request);
  });
  return checkedToCompile(std::move(result));
}

ExportedModule exportPackageModule(const syntax::ModulePointer& module,
                                   const ModuleRequest& request,
                                   const inference::Inference* program,
                                   const PlaceInPackage& place) {
  requireExportable(*module);
  return checkedToCompile(ModuleExporter(module, request, program, &place).run());
}

}  // namespace aglens::exporting
