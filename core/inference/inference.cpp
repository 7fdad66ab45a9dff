#include "inference/inference.h"

#include "inference/library/library.h"
#include "inference/old_keras.h"
#include "inference/python/interpreter.h"
#include "inference/python/tensors.h"

namespace aglens::inference {
namespace {

constexpr int64_t kFuelOfEntry = 100'000;

/// Follows code that nothing was seen to call. What it changes is then undone.
void assume(State& state, Site site, const std::function<void()>& follow) {
  Module& module = *state.modulesByTree.at(site.module);
  if (state.isCancelled || module.frame == nullptr) return;
  Activation activation{module.frame};
  const Restore active(state.active, &activation);
  const Restore context(state.context, Context{.isAssumed = true});
  state.fuel = kFuelOfEntry;
  Fork fork(state.store);
  follow();
  fork.rewind();
}

/// A package that needs Keras 2 may only tell its users to set the variable.
bool asksForLegacyKeras(const syntax::ModulePointer& module) {
  constexpr std::string_view kVariable = "TF_USE_LEGACY_KERAS=1";
  if (module->source().text().find(kVariable) == std::string::npos) return false;
  bool asks = false;
  syntax::forEachNode(module->root(), [&](const Node* node) {
    asks =
        asks || (node->is(Kind::Constant) && node->text.find(kVariable) != std::string_view::npos &&
                 !semantic::Model::of(*module).parentOf(node)->is(Kind::Expr));
  });
  return asks;
}

/// The flags and the names of modes that a `call` has when Keras is its caller. A program both
/// trains and infers, so a flag for that is left open.
std::vector<Argument> defaultOptions(const Object& call) {
  std::vector<Argument> options;
  const auto add = [&](const Node* parameter, Value value) {
    const std::string_view name = parameter->text;
    if (value != nullptr && value->isExact && (value->is(Sort::Bool) || value->is(Sort::String)) &&
        !name.starts_with("train") && name.find("_train") == std::string_view::npos)
      options.push_back({value, nullptr, name});
  };
  const Node* parameters = call.site.node->parameters();
  const std::vector<Value>& defaults = call.function->defaults;
  for (size_t back = 1; back <= std::min(defaults.size(), parameters->args().size()); ++back)
    add(parameters->args()[parameters->args().size() - back], defaults[defaults.size() - back]);
  for (size_t i = 0; i < parameters->kwOnlyArgs().size(); ++i)
    add(parameters->kwOnlyArgs()[i], call.function->keywordDefaults[i]);
  return options;
}

/// Takes up in turn all that the program defines and does not call.
class Uncalled {
 public:
  explicit Uncalled(State& state) : state_(state) {}

  /// Each step may define more, and callers come first since they know the arguments.
  void followAll() {
    while (!state_.isCancelled) {
      if (functions_ < state_.definedFunctions.size()) {
        followFunction(state_.definedFunctions[functions_++]);
      } else if (classes_ < state_.definedClasses.size()) {
        followMethods(state_.definedClasses[classes_++]);
      } else if (models_ < state_.compiledModels.size()) {
        const auto [model, site] = state_.compiledModels[models_++];
        assume(state_, site,
               [&, model = model, site = site] { assumeFit(state_, model, site.node); });
      } else if (compiled_ < state_.compiledFunctions.size()) {
        followCompiled(state_.compiledFunctions[compiled_++]);
      } else if (layers_ < classes_) {
        // A later class is more likely to use an earlier one than the other way round.
        for (size_t next = classes_; next > layers_; --next)
          followAsKeras(state_.definedClasses[next - 1]);
        layers_ = classes_;
      } else {
        break;
      }
    }
  }

  /// It comes last, so that it changes nothing of what is known without it.
  void supposeOtherOptions() {
    for (const auto& [layer, method] : withOptions_) {
      if (state_.settings.hypothetical.contains(method.module))
        callAsLayer(layer, method, {}, Trace::Guess::Options);
    }
  }

  void suppose(Module& module, const syntax::FunctionEntry& entry) {
    const Definition& definition = module.definitions[entry.node];
    if (definition.isConverted) return;
    assume(state_, {module.parsed, entry.node}, [&] {
      const Value function =
          definition.value != nullptr ? definition.value : defineFunction(state_, entry.node);
      Arguments arguments{{}, plain(Sort::Argument)};
      const ConstNodeList parameters = entry.node->parameters()->args();
      const semantic::Receiver receiver = parameters.empty()
                                              ? semantic::Receiver()
                                              : module.model->values.receiverOf(parameters.front());
      if (receiver.type != nullptr) {
        const Value type = module.definitions[receiver.type].value;
        arguments.list.push_back({type == nullptr     ? unknown()
                                  : receiver.instance ? instanceOf(type)
                                                      : type});
      }
      function->object->function->budgets.clear();
      trace(state_, Tracer::Hypothesis, entry.node, true, [&] {
        state_.context.autograph = AutoGraph::Enabled;
        return call(state_, function, arguments, entry.node, {Route::Kind::Converted});
      });
    });
  }

 private:
  Value instanceOf(Value type) {
    Value& instance = type->object->asClass->instance;
    if (instance == nullptr) {
      assume(state_, type->object->site, [&] {
        instance = construct(state_, type, {{}, unknown()}, type->object->site.node);
      });
    }
    return instance != nullptr ? instance : unknown();
  }

  void followFunction(Value first) {
    const Definition& definition = definitionOf(*first->object);
    const Object& function = *definition.value->object;
    const Value callee = definition.decorated != nullptr ? definition.decorated : definition.value;
    if (definition.isFollowed || classAround(function) != nullptr || callee->is(Sort::Compiled))
      return;
    assume(state_, function.site, [&] {
      call(state_, callee, {{}, unknown()}, function.site.node, {});
    });
  }

  void followMethods(Value type) {
    const Value instance = instanceOf(type);
    if (!instance->is(Sort::Instance)) return;
    const Site site = type->object->site;
    for (const Object* ancestor : type->object->asClass->ancestry) {
      for (const auto& [name, cell] : ancestor->attributes) {
        const Value member = cell.held.value;
        const Object* function = member != nullptr ? functionBehind(member) : nullptr;
        if (function == nullptr) continue;
        // Binding a `tf.function` puts it among those that are followed later.
        const bool isCompiled = member->is(Sort::Compiled);
        if (!isCompiled && (ancestor != type->object || definitionOf(*function).isFollowed))
          continue;
        assume(state_, site, [&, name = name] {
          // A test case prepares each test in this.
          if (const Value setUp =
                  name.starts_with("test") ? userMethod(state_, instance, "setUp") : nullptr)
            call(state_, setUp, {}, site.node, {});
          const Value method = attributeOf(state_, instance, name, site.node);
          if (!method->is(Sort::Compiled)) call(state_, method, {{}, unknown()}, site.node, {});
        });
      }
    }
  }

  void followCompiled(Value wrapper) {
    const Compiled& compiled = *wrapper->object->compiled;
    const auto key = keyOfCompiled(compiled);
    if (compiled.isCalled || (key != decltype(key)() && state_.calledCompiled.contains(key)))
      return;
    const Object* function = functionBehind(compiled.function);
    const Site site = function != nullptr ? function->site : wrapper->object->site;
    assume(state_, site, [&] {
      state_.store.set(state_.runsEagerly, truthValue(false), {});
      callCompiled(state_, wrapper, {{}, unknown()}, site.node);
    });
  }

  /// Keras runs these methods in a graph under `fit`, `evaluate` and `predict`.
  void followAsKeras(Value type) {
    const Object& object = *type->object;
    const Value instance = object.keras != 0 ? instanceOf(type) : unknown();
    if (!instance->is(Sort::Instance) ||
        truthOf(keptValue(*instance->object, " dynamic")) == true ||
        truthOf(keptValue(*instance->object, "run_eagerly")) == true)
      return;
    for (const std::string_view name :
         {"train_step", "test_step", "predict_step", "call", "update_state", "result"}) {
      const ApiEntry* convention = apiMember(object.api->type, name);
      const Cell* member = classMember(object, name);
      const Object* function = member != nullptr ? functionBehind(member->held.value) : nullptr;
      if (function == nullptr || convention == nullptr) continue;
      const Definition& definition = definitionOf(*function);
      if (definition.isTraced || definition.isCalledEagerly) continue;
      if (name == "call" && object.isA("keras.Layer")) {
        const std::vector<Argument> options = defaultOptions(*function);
        if (!options.empty()) withOptions_.emplace_back(instance, function->site);
        callAsLayer(instance, function->site, options, Trace::Guess::None);
        continue;
      }
      const Trace::Guess guess =
          object.isA("keras.Metric") ? Trace::Guess::Metric : Trace::Guess::None;
      traceAsKeras(function->site, guess, [&](Value input) {
        const Node* at = function->site.node;
        const Arguments arguments = object.isA("keras.Layer")
                                        ? Arguments{{{input}}, plain(Sort::Argument)}
                                        : Arguments{{}, input};
        const Value method = userMethod(state_, instance, name);
        if (!name.ends_with("_step"))
          return callByKeras(state_, method, object.keras, arguments, at);
        return call(state_, method, arguments, at, {Route::Kind::Keras, {}, {}, object.keras});
      });
    }
  }

  void callAsLayer(Value layer, Site method, const std::vector<Argument>& options,
                   Trace::Guess guess) {
    traceAsKeras(method, guess, [&](Value input) {
      Arguments arguments{{{input}}, plain(Sort::Argument)};
      arguments.list.insert(arguments.list.end(), options.begin(), options.end());
      return callLibrary(state_, libraryName(state_, "keras.Layer.__call__"), layer, arguments,
                         method.node);
    });
  }

  void traceAsKeras(Site method, Trace::Guess guess, const std::function<Value(Value)>& run) {
    assume(state_, method, [&] {
      trace(state_, Tracer::KerasConvention, method.node, true, [&] {
        state_.context.tracing->trace->function = method;
        state_.context.tracing->trace->guess = guess;
        return run(inputTensor(state_, state_.origin(Origin::Kind::Library, method.node)));
      });
    });
  }

  State& state_;
  size_t functions_ = 0;
  size_t classes_ = 0;
  size_t models_ = 0;
  size_t compiled_ = 0;
  size_t layers_ = 0;
  /// The layers that were followed with their default options, each with its `call`.
  std::vector<std::pair<Value, Site>> withOptions_;
};

void addEagerCallees(State& state, const Node* caller, std::set<const Node*>& found) {
  for (const Node* callee : state.eagerCallees[caller]) {
    if (found.insert(callee).second) addEagerCallees(state, callee, found);
  }
}

}  // namespace

Inference::Inference(std::vector<syntax::ModulePointer> modules, semantic::ModuleFinder finder,
                     Settings settings)
    : modules_(std::move(modules)), state_(std::make_unique<State>()) {
  State& state = *state_;
  state.settings = std::move(settings);
  state.finder = std::move(finder);
  std::vector<Module*> added;
  added.reserve(modules_.size());
  for (const syntax::ModulePointer& module : modules_) added.push_back(&addModule(state, *module));
  state.usesLegacyKeras = std::ranges::any_of(modules_, asksForLegacyKeras);
  if (!state.settings.keras && needsOldKeras(modules_)) state.settings.keras = 2;
  for (Module* module : added) {
    // Each may be a program of its own.
    state.runsEagerly.held.value = truthValue(false);
    runModule(state, *module);
  }
  state.runsEagerly.held.value = truthValue(false);
  Uncalled uncalled(state);
  uncalled.followAll();
  for (const Module* module : added) {
    for (const auto& [function, use] : module->facts.functions) {
      if (use.isTraced()) continue;
      addEagerCallees(state, function, withUntracedCaller_);
      if (state.drivers.contains(function) && withDriver_.insert(function).second)
        addEagerCallees(state, function, withDriver_);
    }
  }
  uncalled.supposeOtherOptions();
  for (Module* module : added) {
    const bool supposesAll = state.settings.hypothetical.contains(module->parsed);
    for (const syntax::FunctionEntry& entry : module->parsed->functions()) {
      if (supposesAll || module->facts.useOf(entry.node).mayLackDecorator())
        uncalled.suppose(*module, entry);
    }
  }
}

Inference::~Inference() = default;

const ModuleFacts& Inference::factsOf(const syntax::ParsedModule& module) const {
  return state_->modulesByTree.at(&module)->facts;
}

bool Inference::tracesAnything() const {
  return std::ranges::any_of(state_->modules, [](const Module& module) {
    return std::ranges::any_of(module.facts.functions,
                               [](const auto& function) { return function.second.isTraced(); });
  });
}

bool Inference::runsWithDriver(const Node* function) const {
  return withDriver_.contains(function);
}

bool Inference::hasUntracedCaller(const Node* function) const {
  return withUntracedCaller_.contains(function);
}

Value Inference::tracedCalleeOf(const Node* call) const {
  const auto found = state_->everyTracedCallee.find(call);
  return found != state_->everyTracedCallee.end() ? found->second : nullptr;
}

}  // namespace aglens::inference
