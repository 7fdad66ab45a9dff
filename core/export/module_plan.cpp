#include "export/module_plan.h"

#include <algorithm>

#include <fmt/core.h>

#include "check/inferred/unconverted.h"
#include "check/project/module_cache.h"
#include "check/project/programs.h"
#include "semantic/function_options.h"
#include "semantic/libraries.h"
#include "semantic/model.h"

namespace aglens::exporting {
namespace {

bool hasDecoratorNamed(const Node* function, std::string_view name) {
  return function->isDefinition() &&
         std::ranges::any_of(function->decorators(), [name](const Node* decorator) {
           return (decorator->is(Kind::Call) ? decorator->func() : decorator)->text == name;
         });
}

/// Why a function that nobody asked for by name is better left alone; empty if it is not.
std::string_view exemptionOf(const syntax::ParsedModule& module,
                             const syntax::FunctionEntry& entry) {
  const Node* function = entry.node;
  if (!semantic::decoratorOptions(module, entry).autograph)
    return "Its `tf.function` turns AutoGraph off.";
  if (hasDecoratorNamed(function, "do_not_convert"))
    return "It is marked so that AutoGraph does not convert it.";
  if (hasDecoratorNamed(function, "autograph_artifact")) return "It is marked as converted.";
  if (function->text == "__getattribute__" || function->text == "__class__") {
    return "AutoGraph's operators call it, so converting it would cause endless recursion.";
  }
  return {};
}

bool importsTensorFlow(const Node* statement) {
  const auto isTensorFlow = [](const Node* node) {
    const std::string_view package = semantic::splitFirst(node->text).first;
    return package == "tensorflow" || package == "tf_keras";
  };
  return statement->is(Kind::Import) ? std::ranges::any_of(statement->names(), isTensorFlow)
                                     : statement->is(Kind::ImportFrom) && isTensorFlow(statement);
}

const inference::FunctionUse& useIn(const inference::Inference* program,
                                    const syntax::ParsedModule& module, const Node* function) {
  static const inference::FunctionUse kUnused;
  return program != nullptr ? program->factsOf(module).useOf(function) : kUnused;
}

bool standsInFString(const semantic::Model& model, const Node* node) {
  while (!node->isStatement() && !node->is(Kind::JoinedStr)) node = model.parentOf(node);
  return node->is(Kind::JoinedStr);
}

std::set<const Node*> givenToAutoGraph(const semantic::Model& model) {
  std::set<const Node*> functions;
  for (const Node* call : model.nesting.calls()) {
    if (call->args().empty() ||
        (call->func()->text != "to_graph" && call->func()->text != "to_code"))
      continue;
    const Node* given = call->args().front();
    if (given->is(Kind::Attribute) && given->text == "python_function") given = given->value();
    functions.insert(model.resolve(given).definition);
  }
  return functions;
}

bool hasForeignDecorator(const semantic::Model& model, const Node* function) {
  return function->isDefinition() &&
         std::ranges::any_of(function->decorators(), [&](const Node* decorator) {
           const std::string path =
               model.certainPath(decorator->is(Kind::Call) ? decorator->func() : decorator);
           return !path.empty() && !semantic::isInLibrary(path);
         });
}

Verdict leftAsEager() {
  return {LeftBecause::Eager, "The files show it running only eagerly.", true};
}

}  // namespace

std::vector<InferredProgram> programsOf(const std::vector<syntax::ModulePointer>& modules,
                                        const ModuleRequest& request) {
  const check::CheckOptions options{.conversion = request.options,
                                    .cancelled = request.cancelled,
                                    .cache = std::make_shared<check::ModuleCache>()};
  options.cache->setEdited(request.edited);
  return check::inferPrograms(modules, options, 1);
}

ModulePlan::ModulePlan(syntax::ModulePointer module, const ModuleRequest& request,
                       const inference::Inference* program, bool isInPackage)
    : module_(std::move(module)),
      request_(request),
      program_(program),
      isInPackage_(isInPackage),
      traces_(program != nullptr && program->tracesAnything()),
      needsTensorFlow_(std::ranges::any_of(module_->root()->body(), importsTensorFlow)),
      convertedByHand_(givenToAutoGraph(semantic::Model::of(*module_))) {
  for (const syntax::FunctionEntry& function : module_->functions()) {
    if (request.functions.empty() || std::ranges::count(request.functions, &function) != 0)
      candidates_.push_back(&function);
  }
  if (request.functions.empty() && request.selection == Selection::AsTensorFlow)
    addConvertedLambdas();
}

void ModulePlan::addConvertedLambdas() {
  std::set<const Node*> listed;
  for (const syntax::FunctionEntry* function : candidates_) listed.insert(function->node);
  for (const Node* lambda : semantic::Model::of(*module_).nesting.lambdas()) {
    if (listed.contains(lambda) || useIn(program_, *module_, lambda).conversions.empty()) continue;
    lambdas_.push_back({std::string(check::kAnonymous), lambda,
                        module_->source().lines().lineOf(lambda->origin.begin), lambda->origin});
    candidates_.push_back(&lambdas_.back());
  }
  std::ranges::sort(candidates_, {},
                    [](const syntax::FunctionEntry* function) { return function->span.begin; });
}

bool ModulePlan::runsEagerly(const syntax::FunctionEntry& function) const {
  return useIn(program_, *module_, function.node).runsEagerly ||
         (program_ != nullptr && program_->runsWithDriver(function.node));
}

bool ModulePlan::isOnlyEager(const syntax::FunctionEntry& function) const {
  return traces_ && !useIn(program_, *module_, function.node).isTraced() && runsEagerly(function);
}

Verdict ModulePlan::verdictOn(const syntax::FunctionEntry& function) const {
  if (!request_.functions.empty()) return {};
  const bool followsTensorFlow = request_.selection == Selection::AsTensorFlow;
  if (const std::string_view reason = exemptionOf(*module_, function); !reason.empty())
    return {LeftBecause::Exempt, std::string(reason), followsTensorFlow};
  if (const std::string_view reason = obstacleTo(function); !reason.empty())
    return {LeftBecause::ConvertedLater, std::string(reason)};
  return followsTensorFlow ? asTensorFlow(function) : asOutermost(function);
}

/// Why only TensorFlow can convert it, when the program runs; empty if an export can.
std::string_view ModulePlan::obstacleTo(const syntax::FunctionEntry& function) const {
  const semantic::Model& model = semantic::Model::of(*module_);
  const size_t conversions = useIn(program_, *module_, function.node).conversions.size();
  if (convertedByHand_.contains(function.node))
    return "The program gives it to AutoGraph, which would convert it a second time.";
  if (conversions == 0) return {};
  if (conversions > 1)
    return "Its callers turn on different features, so TensorFlow converts it for each.";
  if (standsInFString(model, function.node))
    return "Its converted code cannot stand in an f-string.";
  // `functools.wraps` copies the mark.
  if (!isInPackage_ && hasForeignDecorator(model, function.node)) {
    return "Its decorator is in another file, and TensorFlow would take that decorator's wrapper "
           "for "
           "converted too. Export the whole package to convert both.";
  }
  return {};
}

Verdict ModulePlan::converting(const syntax::FunctionEntry& function) const {
  const inference::FunctionUse& use = useIn(program_, *module_, function.node);
  // The Python runtime does what the code did as it was written.
  const bool meetsTensors = request_.runtime != Runtime::Python && (traces_ || needsTensorFlow_);
  const bool isInDoubt = traces_ && (!use.isTraced() || program_->hasUntracedCaller(function.node));
  return {.features = use.conversions.empty() ? std::set<Feature>() : *use.conversions.begin(),
          .mayRunEagerly = meetsTensors && (runsEagerly(function) || isInDoubt)};
}

Verdict ModulePlan::asTensorFlow(const syntax::FunctionEntry& function) const {
  const inference::FunctionUse& use = useIn(program_, *module_, function.node);
  if (!use.conversions.empty()) return converting(function);
  if (use.unconverted != nullptr) {
    return {LeftBecause::Unconverted,
            fmt::format("It is traced, but {}.",
                        check::whyNotConverted(use.unconverted->route).toPlainText()),
            true};
  }
  if (runsEagerly(function)) return leftAsEager();
  return {LeftBecause::Unknown,
          "These files do not show how it is run, so aglens does not know whether TensorFlow "
          "converts it.",
          true};
}

Verdict ModulePlan::asOutermost(const syntax::FunctionEntry& function) const {
  if (isOnlyEager(function)) return leftAsEager();
  const inference::FunctionUse& use = useIn(program_, *module_, function.node);
  if (use.unconverted == nullptr || use.isConverted) return converting(function);
  for (const check::Finding& finding :
       check::checkFunction(module_, function, {request_.options})) {
    if (finding.severity != check::Severity::Note) {
      return {LeftBecause::Unconverted,
              fmt::format("TensorFlow traces it without converting it, and converted it would have "
                          "the finding {} on {}.",
                          finding.code, text::describeLine(finding.location)),
              true};
    }
  }
  return converting(function);
}

}  // namespace aglens::exporting
