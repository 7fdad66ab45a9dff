#include "pipeline/converter.h"

#include <algorithm>

#include "analysis/refusal.h"
#include "analysis/unsupported_features.h"
#include "passes/pass_context.h"
#include "pipeline/decorator_options.h"
#include "pipeline/refusal_wording.h"
#include "support/deep_stack.h"
#include "syntax/parse/function_reader.h"
#include "syntax/print/printer.h"
#include "syntax/validate/load_check.h"

namespace aglens::pipeline {
namespace {

void refuseSyntaxTooNew(const Node* node) {
  const auto refuse = [node](std::string_view syntax) {
    analysis::refuse(node, analysis::RefusalKind::SyntaxTooNew, {syntax});
  };
  if (node->is(Kind::NamedExpr)) refuse(":=");
  if (node->is(Kind::Match)) refuse("match");
  if (node->is(Kind::TryStar)) refuse("except*");
}

}  // namespace

RichText lineLink(const SourceFile& source, Span span) {
  return RichText::sourceLink(text::describeLine(source.locate(span.begin)), span);
}

Node* parseStage(const syntax::ParsedModule& module, const syntax::FunctionEntry& function,
                 syntax::Tree& tree) {
  Node* root = nullptr;
  try {
    root = syntax::readAsAutoGraphDoes(module, function, tree);
  } catch (const InputError& error) {
    throw analysis::Refused(error.diagnostic().span, analysis::RefusalKind::Unreadable,
                            {error.diagnostic().message});
  }
  if (root->is(Kind::AsyncFunctionDef))
    analysis::refuse(root, analysis::RefusalKind::AsyncFunction);
  for (const Field field : {Field::Defaults, Field::KwDefaults}) {
    for (Node*& value : root->parameters()->children(field)) {
      if (value != nullptr) value = tree.make(Kind::Constant, value->origin, "None");
    }
  }
  if (!has(tree.versions(), syntax::Trait::ReadsNewSyntax))
    syntax::forEachNode(root, refuseSyntaxTooNew);
  return root;
}

Converter::Converter(syntax::ModulePointer module, const syntax::FunctionEntry& function,
                     Options options, rewrite::Journal* journal)
    : module_(std::move(module)),
      function_(function),
      options_(withDecoratorFeatures(*module_, function, std::move(options))),
      journal_(journal),
      stages_(stagesFor(options_)),
      tree_(options_.versions) {}

Converter::~Converter() = default;

template <typename Work>
bool Converter::attempt(std::string_view stage, const Work& work) {
  const size_t edits = journal_ != nullptr ? journal_->editCount() : 0;
  const size_t steps = journal_ != nullptr ? journal_->steps.size() : 0;
  try {
    work();
    return true;
  } catch (const analysis::Refused& refused) {
    if (journal_ != nullptr) journal_->truncate(edits, steps);
    // TensorFlow 2 has no guards, so their refusals are not its own.
    const bool inGuards =
        finished_ < stages_.size() && stages_[finished_]->id == StageId::SideEffectGuards;
    const RichText outcome =
        inGuards ? RichText::format("`{}` cannot be converted with side-effect guards.",
                                    {function_.name})
                 : RichText::format("`tf.function` would run `{}` unconverted.", {function_.name});
    refusal_ = {
        std::string(stage), refused.origin,
        RichText::format("Refused on {}. {} {}", {lineLink(module_->source(), refused.origin),
                                                  wordRefusal(refused), outcome})};
    return false;
  }
}

void Converter::analyze() {
  analysis::refuseUnsupportedFeatures(root_);
  valuesCanClash_ = syntax::valuesCanClash(tree_);
  context_ =
      std::make_unique<passes::PassContext>(*module_, function_, options_, tree_, root_, journal_);
}

void Converter::checkLoads() {
  if (const std::optional<analysis::Refused>& failure = context_->loadFailure)
    throw analysis::Refused(*failure);
  std::optional<syntax::LoadError> error =
      syntax::findLoadError(root_, function_.freeNames, valuesCanClash_);
  const auto isBeyondAscii = [](unsigned char byte) { return byte > 0x7FU; };
  if (!error && std::ranges::any_of(function_.span.of(module_->source().text()), isBeyondAscii)) {
    error = syntax::findKeywordAsName(root_);
  }
  if (!error) error = syntax::findUnprintableFString(root_, options_.versions);
  if (error) {
    objection_ = error->objection;
    analysis::refuse(error->node, analysis::RefusalKind::DoesNotLoad, {error->message});
  }
}

const StageSpec* Converter::advance() {
  if (refusal_ || finished_ == stages_.size()) return nullptr;
  const StageSpec* stage = stages_[finished_];
  const bool done =
      finished_ == 0
          ? attempt(stage->name, [this] { root_ = parseStage(*module_, function_, tree_); })
          : (context_ || attempt("analysis", [this] { analyze(); })) &&
                attempt(stage->name, [&] { stage->run(*context_); });
  if (!done) return nullptr;
  if (++finished_ == stages_.size() && !attempt("load", [this] { checkLoads(); }) && refusal_) {
    refusal_->atLoad = true;
  }
  return stage;
}

void Converter::finish() {
  while (advance() != nullptr) {
  }
}

rewrite::NameRole Converter::roleOf(std::string_view name) const {
  return context_ ? context_->namer.roleOf(name) : rewrite::NameRole::None;
}

std::string Converter::text() const {
  return syntax::unparse(root_, nullptr, options_.versions);
}

ConvertedFunction convertFunction(const syntax::ModulePointer& module,
                                  const syntax::FunctionEntry& function, const Options& options,
                                  std::string_view stage) {
  ConvertedFunction result;
  support::withDeepStack([&] {
    Converter converter(module, function, options);
    const size_t wanted = stageIndexOrPrevious(stage, converter.options());
    for (size_t index = 0; converter.advance() != nullptr; ++index) {
      if (index == wanted) result.code = converter.text();
    }
    result.refusal = converter.refusal();
  });
  return result;
}

}  // namespace aglens::pipeline
