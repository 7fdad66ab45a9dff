#include "check/checker.h"

#include "check/inferred/program_inspection.h"
#include "check/inspection.h"
#include "check/merging.h"
#include "check/project/programs.h"
#include "support/deep_stack.h"

namespace aglens::check {
namespace {

/// Runs the rules on one module, and collects what they report.
class Checker {
 public:
  Checker(const syntax::ModulePointer& module, const CheckOptions& options,
          const inference::ModuleFacts& facts)
      : module_(module), model_(Model::of(*module)), options_(options), facts_(facts) {}

  std::vector<Finding> findings;
  /// The notes that `--all` would give on code behind what may be a guard.
  std::vector<Finding> heldBack;

  /// Without `converts`, only the source is there to look at.
  void inspect(const syntax::FunctionEntry& function, const std::set<Feature>& inherited,
               bool converts = true) {
    const semantic::DecoratorOptions decorator = semantic::decoratorOptions(*module_, function);
    Options conversion = options_.conversion;
    conversion.features.insert(decorator.features.begin(), decorator.features.end());
    conversion.features.insert(inherited.begin(), inherited.end());
    SourceFacts source(model_, function.node, facts_);
    const OutputFacts output =
        converts ? OutputFacts(module_, function, conversion) : OutputFacts();
    for (const CheckRule& rule : checkRules()) {
      if (rule.find == nullptr || (rule.needs == Needs::Output && !output.exists())) continue;
      std::vector<Report> reports;
      rule.find({model_, function, decorator, conversion, source, output,
                 Phrases(module_->source()), reports});
      for (Report& report : reports) add(rule, std::move(report), &function, inherited);
    }
  }

  void inspectProgram(const std::vector<syntax::FunctionEntry>& functions) {
    for (const CheckRule& rule : checkRules()) {
      if (rule.findInProgram == nullptr) continue;
      std::vector<Report> reports;
      rule.findInProgram({model_, facts_, reports});
      for (Report& report : reports) {
        const syntax::FunctionEntry* innermost = nullptr;
        for (const syntax::FunctionEntry& function : functions) {
          if (function.span.contains(report.span)) innermost = &function;
        }
        add(rule, std::move(report), innermost, {});
      }
    }
  }

 private:
  void add(const CheckRule& rule, Report report, const syntax::FunctionEntry* function,
           const std::set<Feature>& inherited) {
    const bool isShown = !report.isConditional || options_.all;
    if (!isShown && !report.isHeldBack) return;
    const SourceFile& file = module_->source();
    (isShown ? findings : heldBack)
        .push_back({rule.code,
                    report.isConditional ? Severity::Note : report.severity.value_or(rule.severity),
                    report.span, file.locate(report.span.begin), file.locate(report.span.end),
                    function != nullptr ? function->name : std::string(kTopLevel),
                    function != nullptr ? function->line : 1, std::move(report.message),
                    std::move(report.advice), report.blame, inherited, std::move(report.fix),
                    std::move(report.evidence)});
  }

  const syntax::ModulePointer& module_;
  const Model& model_;
  const CheckOptions& options_;
  const inference::ModuleFacts& facts_;
};

/// The lambdas that pass a test, apart from those that the module lists as functions.
std::vector<syntax::FunctionEntry> lambdasOf(const syntax::ParsedModule& module,
                                             const std::function<bool(const Node*)>& test) {
  std::set<const Node*> listed;
  for (const syntax::FunctionEntry& function : module.functions()) listed.insert(function.node);
  std::vector<syntax::FunctionEntry> lambdas;
  for (const Node* lambda : Model::of(module).nesting.lambdas()) {
    if (listed.contains(lambda) || !test(lambda)) continue;
    lambdas.push_back({std::string(kAnonymous), lambda,
                       module.source().lines().lineOf(lambda->origin.begin), lambda->origin});
  }
  return lambdas;
}

void removeUnselected(std::vector<Finding>& findings, const CodeFilter& codes) {
  std::erase_if(findings, [&](const Finding& finding) {
    return !codes.allows(finding.code, finding.severity);
  });
}

/// How many of the notes would be given beside the findings.
size_t countAdded(std::vector<Finding> notes, const std::vector<Finding>& findings,
                  const CodeFilter& codes, const SilencingComments& comments) {
  if (notes.empty()) return 0;
  notes.insert(notes.end(), findings.begin(), findings.end());
  keepOnePerFault(notes);
  removeUnselected(notes, codes);
  comments.removeSilenced(notes);
  return notes.size() - std::min(notes.size(), findings.size());
}

}  // namespace

std::vector<Finding> findingsOfFunction(const syntax::ModulePointer& module,
                                        const syntax::FunctionEntry& function,
                                        const Options& options) {
  const CheckOptions checkOptions{options};
  const inference::ModuleFacts nothing;
  Checker checker(module, checkOptions, nothing);
  checker.inspect(function, {});
  return std::move(checker.findings);
}

std::vector<Finding> checkFunction(const syntax::ModulePointer& module,
                                   const syntax::FunctionEntry& function,
                                   const CheckOptions& options) {
  std::vector<Finding> findings = findingsOfFunction(module, function, options.conversion);
  keepOnePerFault(findings);
  removeUnselected(findings, options.codes);
  if (!findings.empty()) SilencingComments(*module).removeSilenced(findings);
  return findings;
}

ModuleFindings checkModule(const syntax::ModulePointer& module, const CheckOptions& options,
                           const inference::ModuleFacts& facts) {
  const auto isConverted = [&](const Node* lambda) {
    return !facts.useOf(lambda).conversions.empty();
  };
  const auto isKeptInValue = [&](const Node* lambda) {
    return !isConverted(lambda) &&
           !isAnyOf(Model::of(*module).parentOf(lambda)->kind, {Kind::Call, Kind::Keyword});
  };
  std::vector<syntax::FunctionEntry> functions = module->functions();
  std::ranges::move(lambdasOf(*module, isConverted), std::back_inserter(functions));
  ModuleFindings result{.functionCount = functions.size()};
  Checker checker(module, options, facts);
  for (const syntax::FunctionEntry& function : functions) {
    if (options.isCancelled()) break;
    const inference::FunctionUse& use = facts.useOf(function.node);
    for (const std::set<Feature>& inherited : use.conversions) checker.inspect(function, inherited);
    const bool isSupposed = options.all && use.conversions.empty() &&
                            semantic::decoratorOptions(*module, function).autograph;
    if (isSupposed) checker.inspect(function, {});
    if (isSupposed || use.isTraced() || use.runsGraph) {
      result.checked.push_back({function.name, function.line, use.isConverted});
    }
  }
  if (options.all) {
    for (const syntax::FunctionEntry& lambda : lambdasOf(*module, isKeptInValue))
      checker.inspect(lambda, {}, false);
  }
  checker.inspectProgram(functions);
  result.findings = std::move(checker.findings);
  keepOnePerFault(result.findings);
  removeUnselected(result.findings, options.codes);
  const SilencingComments comments(*module);
  result.silencedCount = comments.removeSilenced(result.findings);
  result.heldBackCount =
      countAdded(std::move(checker.heldBack), result.findings, options.codes, comments);
  result.warnings = comments.misspeltCodes();
  return result;
}

ModuleFindings checkModule(const syntax::ModulePointer& module, const CheckOptions& options) {
  ModuleFindings result;
  support::withDeepStack([&] {
    const Program program = inferPrograms({module}, options, 1).front();
    result = checkModule(module, options, factsOf(program, *module));
  });
  return result;
}

}  // namespace aglens::check
