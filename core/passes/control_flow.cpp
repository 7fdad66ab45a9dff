#include <utility>

#include "analysis/refusal.h"
#include "passes/block_state.h"
#include "passes/pass_context.h"
#include "passes/passes.h"
#include "passes/stranded_lists.h"
#include "rewrite/transformer.h"
#include "syntax/print/printer.h"

namespace aglens::passes {
namespace {

constexpr Rule kIfToCall{"if_to_if_stmt", "An `if` becomes `ag__.if_stmt`.",
                         "Each branch moves into a function, so that both can be traced into a "
                         "`tf.cond` if the condition is a tensor."};
constexpr Rule kWhileToCall{"while_to_while_stmt", "A `while` becomes `ag__.while_stmt`.",
                            "The test and the body move into functions, so that they can be traced "
                            "into a `tf.while_loop` if the test is a tensor."};
constexpr Rule kForToCall{"for_to_for_stmt", "A `for` becomes `ag__.for_stmt`.",
                          "The body moves into a function that takes one element, so that it can "
                          "be traced into a graph loop if the loop is over a tensor or a dataset."};

const CodeTemplate kNoState(R"(
def getter():
    return ()
def setter(block_vars):
    pass
)");
const CodeTemplate kStateAccessors(R"(
def getter():
    return (values,)
def setter(vars_):
    declarations
    targets, = vars_
)");
const CodeTemplate kGuardedRead("ag__.ldu(lambda: place, name)");
const CodeTemplate kUndefinedBefore("variable = ag__.Undefined(name)");
const CodeTemplate kIfCode(R"(
accessors
def body_function():
    declarations
    body
def else_function():
    declarations
    orelse
undefined
ag__.if_stmt(test, body_function, else_function, getter, setter, (names,), output_count)
)");
const CodeTemplate kWhileCode(R"(
accessors
def body_function():
    declarations
    body
def test_function():
    return test
undefined
ag__.while_stmt(test_function, body_function, getter, setter, (names,), options)
)");
const CodeTemplate kForCode(R"(
accessors
def body_function(element):
    declarations
    target = element
    body
extra_test
undefined
ag__.for_stmt(iterable, test_function, body_function, getter, setter, (names,), options)
)");
const CodeTemplate kExtraTestCode(R"(
def test_function():
    declarations
    return test
)");

/// The parts that the three forms share.
struct StateCode {
  rewrite::Reserved scopes;
  size_t outputCount = 0;
  std::string_view getter;
  std::string_view setter;
  std::vector<Node*> declarations;
  NodeList accessors;
  std::vector<Node*> undefined;
  std::vector<Node*> names;
};

Node* placeCode(Rewrite& step, const analysis::NameTable& names, NameId id) {
  const analysis::QualifiedName& name = names[id];
  if (name.form == analysis::QualifiedName::Form::Symbol) return step.name(name.word);
  if (name.form == analysis::QualifiedName::Form::Literal) {
    return step.constant(name.constant->literal, name.constant->text);
  }
  const bool isAttribute = name.form == analysis::QualifiedName::Form::Attribute;
  Node* node = step.make(isAttribute ? Kind::Attribute : Kind::Subscript, name.word);
  node->value() = placeCode(step, names, name.owner);
  if (!isAttribute) node->slice() = placeCode(step, names, name.index);
  return node;
}

NodeList copyAll(Rewrite& step, std::span<Node* const> nodes) {
  const NodeList copies = step.list(nodes);
  for (Node*& node : copies) node = step.copy(node);
  return copies;
}

Node* loopOptions(Rewrite& step, Node* loop, const Versions& versions) {
  std::vector<Node*> keys;
  std::vector<Node*> values;
  if (Node* directive = loop->directives()) {
    if (directive->keywords().empty()) {
      analysis::refuse(directive, analysis::RefusalKind::EmptyLoopOptions);
    }
    for (Node* option : directive->keywords()) {
      keys.push_back(step.string(option->text));
      values.push_back(option->value());
    }
  }
  if (loop->is(Kind::For)) {
    keys.push_back(step.string("iterate_names"));
    values.push_back(step.string(syntax::unparse(loop->target(), nullptr, versions)));
  }
  Node* options = step.make(Kind::Dict);
  options->keys() = step.list(keys);
  options->values() = step.list(values);
  return options;
}

class ControlFlowPass : public Transformer {
 public:
  explicit ControlFlowPass(PassContext& context)
      : Transformer(context.rewriter),
        namer_(context.namer),
        names_(context.names),
        facts_(context.root, context.rewriter.tree(), context.names) {}

  void visit(Node*& slot) override {
    Node* node = slot;
    const analysis::Scope* outer = function_;
    if (node->is(Kind::FunctionDef))
      function_ = &facts_.activity.of(node, analysis::ScopePart::Body);
    visitBlocks(node);
    function_ = outer;
    switch (node->kind) {
      case Kind::If: replace(slot, kIfToCall, &ControlFlowPass::ifCode); break;
      case Kind::While: replace(slot, kWhileToCall, &ControlFlowPass::whileCode); break;
      case Kind::For: replace(slot, kForToCall, &ControlFlowPass::forCode); break;
      default: break;
    }
  }

 private:
  using Form = NodeList (ControlFlowPass::*)(Rewrite&, Node*, const StateCode&);

  void replace(Node*& slot, const Rule& rule, Form form) {
    const BlockFacts block(slot, facts_);
    rewrite::CarriedVariables state = decideCarried(block, *function_, names_);
    Rewrite step(rewriter(), rule, slot);
    const NodeList code = (this->*form)(step, slot, stateCode(step, state, block.scopes));
    step.set(slot, step.sequence(code));
    step.finish(code.back(), std::move(state));
  }

  void declare(Rewrite& step, Kind kind, const std::vector<NameId>& variables,
               StateCode& code) const {
    if (variables.empty()) return;
    std::vector<Node*> identifiers;
    identifiers.reserve(variables.size());
    for (const NameId name : variables)
      identifiers.push_back(step.make(Kind::Identifier, names_[name].word));
    code.declarations.push_back(step.make(kind));
    code.declarations.back()->names() = step.list(identifiers);
  }

  StateCode stateCode(Rewrite& step, const rewrite::CarriedVariables& state,
                      const rewrite::Reserved& scopes) {
    StateCode code{scopes, state.outputCount, namer_.fresh(NameRole::StateGetter, scopes),
                   namer_.fresh(NameRole::StateSetter, scopes)};
    declare(step, Kind::Global, state.globals, code);
    declare(step, Kind::Nonlocal, state.nonlocals, code);
    for (const NameId name : state.undefined) {
      const std::string_view word = names_[name].word;
      code.undefined.push_back(
          step.statement(kUndefinedBefore, {{"variable", word}, {"name", step.string(word)}}));
    }
    std::vector<Node*> values;
    std::vector<Node*> targets;
    for (const NameId name : state.variables) {
      code.names.push_back(step.string(names_.spell(name)));
      targets.push_back(placeCode(step, names_, name));
      Node* value = placeCode(step, names_, name);
      if (names_[name].isComposite()) {
        value = step.expression(kGuardedRead,
                                {{"place", value}, {"name", step.string(code.names.back()->text)}});
      }
      values.push_back(value);
    }
    code.accessors = step.statements(state.variables.empty() ? kNoState : kStateAccessors,
                                     {{"getter", code.getter},
                                      {"setter", code.setter},
                                      {"values", values},
                                      {"declarations", copyAll(step, code.declarations)},
                                      {"targets", targets}});
    return code;
  }

  NodeList ifCode(Rewrite& step, Node* node, const StateCode& code) {
    const NodeList orElse =
        node->orElse().empty() ? step.list({step.make(Kind::Pass)}) : node->orElse();
    return step.statements(
        kIfCode,
        {{"accessors", code.accessors},
         {"body_function", namer_.fresh(NameRole::IfBody, code.scopes)},
         {"else_function", namer_.fresh(NameRole::ElseBody, code.scopes)},
         {"declarations", code.declarations},
         {"body", node->body()},
         {"orelse", orElse},
         {"undefined", code.undefined},
         {"test", node->test()},
         {"getter", code.getter},
         {"setter", code.setter},
         {"names", code.names},
         {"output_count", step.constant(syntax::Literal::Int, std::to_string(code.outputCount))}});
  }

  NodeList whileCode(Rewrite& step, Node* node, const StateCode& code) {
    return step.statements(kWhileCode,
                           {{"accessors", code.accessors},
                            {"body_function", namer_.fresh(NameRole::LoopBody, code.scopes)},
                            {"test_function", namer_.fresh(NameRole::LoopTest, code.scopes)},
                            {"declarations", code.declarations},
                            {"body", node->body()},
                            {"test", node->test()},
                            {"undefined", code.undefined},
                            {"getter", code.getter},
                            {"setter", code.setter},
                            {"names", code.names},
                            {"options", loopOptions(step, node, rewriter().tree().versions())}});
  }

  NodeList forCode(Rewrite& step, Node* node, const StateCode& code) {
    rewrite::Binding testFunction{"test_function", step.none()};
    NodeList extraTest;
    if (node->extraTest() != nullptr) {
      testFunction.value = namer_.fresh(NameRole::ExtraTest, code.scopes);
      extraTest =
          step.statements(kExtraTestCode, {testFunction,
                                           {"declarations", copyAll(step, code.declarations)},
                                           {"test", node->extraTest()}});
    }
    return step.statements(kForCode,
                           {{"accessors", code.accessors},
                            {"element", namer_.fresh(NameRole::Element, code.scopes)},
                            {"body_function", namer_.fresh(NameRole::LoopBody, code.scopes)},
                            {"declarations", code.declarations},
                            {"target", node->target()},
                            {"body", node->body()},
                            {"extra_test", extraTest},
                            {"undefined", code.undefined},
                            {"iterable", node->iter()},
                            testFunction,
                            {"getter", code.getter},
                            {"setter", code.setter},
                            {"names", code.names},
                            {"options", loopOptions(step, node, rewriter().tree().versions())}});
  }

  rewrite::Namer& namer_;
  const analysis::NameTable& names_;
  analysis::FlowFacts facts_;
  const analysis::Scope* function_ = nullptr;
};

}  // namespace

void controlFlow(PassContext& context) {
  if (context.options.uses(Feature::Lists)) refuseStrandedInFlow(context.root);
  ControlFlowPass(context).visit(context.root);
}

}  // namespace aglens::passes
