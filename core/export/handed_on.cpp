#include "export/handed_on.h"

#include <algorithm>

#include "inference/api_table.h"
#include "semantic/libraries.h"
#include "text/words.h"

namespace aglens::exporting {
namespace {

const Node* calleeOfDecorator(const Node* decorator) {
  return decorator->is(Kind::Call) ? decorator->func() : decorator;
}

bool leadsToKeras(std::string_view path) {
  return inference::canonicalName(path).second != 0;
}

class HandedOnFinder {
 public:
  HandedOnFinder(const semantic::Model& model, const ExportedPaths& isExported)
      : model_(model), isExported_(isExported) {
    for (const Node* definition : model.nesting.definitions()) {
      names_.insert(definition->text);
      if (const Node* type = model.nesting.classOfMethod(definition)) noteMethod(definition, type);
      if (std::ranges::any_of(definition->decorators(), [this](const Node* decorator) {
            return isInOtherFile(calleeOfDecorator(decorator));
          }))
        result.toOtherFiles.insert(definition);
    }
    for (const Node* call : model.nesting.calls()) noteArguments(call);
    syntax::forEachNode(model.module.root(), [this](const Node* node) {
      if (node->is(Kind::Dict)) noteMembers(node);
      if (node->is(Kind::Name) || node->is(Kind::Attribute)) noteRead(node);
    });
    addCallees(result.outOfSight);
    addCallees(result.toKeras);
    addCallees(result.toPython);
  }

  HandedOn result;

 private:
  [[nodiscard]] bool isInOtherFile(const Node* callee) const {
    const std::string path = model_.certainPath(callee);
    return !path.empty() && !semantic::isInLibrary(path) && !(isExported_ && isExported_(path));
  }

  /// Null if the expression gives no function of the file, or one inside a `tf.function`.
  [[nodiscard]] const Node* bareFunction(const Node* expression) const {
    const semantic::Referent referent = model_.resolve(expression);
    const Node* function = referent.definition;
    if (function == nullptr || referent.wrapped || !function->isFunction()) return nullptr;
    const bool isWrapped =
        function->isDefinition() &&
        std::ranges::any_of(function->decorators(), [this](const Node* decorator) {
          return semantic::isConverter(model_.certainPath(calleeOfDecorator(decorator)));
        });
    return isWrapped ? nullptr : function;
  }

  void noteMethod(const Node* method, const Node* type) {
    // Keras runs it eagerly for each eager call of the layer, or of a model that holds the layer.
    if (method->text == "call") result.outOfSight.insert(method);
    if (!method->text.starts_with("__") || !method->text.ends_with("__")) return;
    if (method->text == "__call__") {
      if (std::ranges::any_of(model_.ancestry(type), leadsToKeras, &semantic::Referent::path))
        result.toKeras.insert(method);
    } else if (method->text != "__init__") {
      result.toPython.insert(method);
    }
  }

  void noteArguments(const Node* call) {
    const Node* callee = call->func();
    const Node* given =
        call->args().empty() ? syntax::keywordValue(call, "entity") : call->args().front();
    if (given != nullptr && (callee->text == "to_graph" || callee->text == "to_code")) {
      if (given->is(Kind::Attribute) && given->text == "python_function") given = given->value();
      result.toAutoGraph.insert(model_.resolve(given).definition);
    }
    if (isInOtherFile(calleeOfDecorator(callee))) addArguments(call, result.toOtherFiles);
    if (leadsToKeras(model_.certainPath(callee))) addArguments(call, result.toKeras);
  }

  void addArguments(const Node* call, std::set<const Node*>& functions) const {
    for (const Node* argument : call->args()) functions.insert(bareFunction(argument));
    for (const Node* keyword : call->keywords()) functions.insert(bareFunction(keyword->value()));
  }

  void noteMembers(const Node* dict) {
    for (size_t index = 0; index < dict->keys().size(); ++index) {
      const Node* key = dict->keys()[index];
      if (key != nullptr && key->is(Kind::Constant) && key->text == "__call__")
        result.toClassMembers.insert(bareFunction(dict->values()[index]));
    }
  }

  void noteRead(const Node* node) {
    if (node->context != syntax::Context::Load || !names_.contains(node->text)) return;
    const Node* user = model_.parentOf(node);
    if (user->is(Kind::Keyword)) user = model_.parentOf(user);
    // A decorator returns its wrapper, and inference follows that.
    if (user->is(Kind::Return)) return;
    if (user->is(Kind::Call) &&
        (user->func() == node || model_.certainPath(user->func()).starts_with("tensorflow.")))
      return;
    result.outOfSight.insert(bareFunction(node));
  }

  /// What a function calls runs as it does: eagerly, or unconverted.
  void addCallees(std::set<const Node*>& functions) const {
    std::vector<const Node*> waiting(functions.begin(), functions.end());
    while (!waiting.empty()) {
      const Node* function = waiting.back();
      waiting.pop_back();
      if (function == nullptr) continue;
      syntax::forEachNode(function, [&](const Node* node) {
        const Node* callee = node->is(Kind::Call) ? bareFunction(node->func()) : nullptr;
        if (functions.insert(callee).second) waiting.push_back(callee);
      });
    }
  }

  const semantic::Model& model_;
  const ExportedPaths& isExported_;
  /// Of the file's definitions.
  std::set<std::string_view> names_;
};

}  // namespace

HandedOn findHandedOn(const semantic::Model& model, const ExportedPaths& isExported) {
  return HandedOnFinder(model, isExported).result;
}

bool mayTurnGraphsOff(const syntax::ParsedModule& module) {
  constexpr std::string_view kSwitches =
      "run_functions_eagerly experimental_run_functions_eagerly run_eagerly enable_debug_mode "
      "python_function";
  return std::ranges::any_of(text::split(kSwitches, ' '), [&](std::string_view name) {
    return text::mentionsWord(module.source().text(), name);
  });
}

}  // namespace aglens::exporting
