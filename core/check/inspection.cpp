#include "check/inspection.h"

#include "check/rules.h"
#include "pipeline/recording.h"

namespace aglens::check {
namespace {

constexpr size_t kMaxQuoteBytes = 48;

const Node* nodeSpanning(const std::vector<const Node*>& nodes, Span span) {
  const auto found = std::ranges::lower_bound(nodes, span.begin, {},
                                              [](const Node* node) { return node->origin.begin; });
  return found != nodes.end() && (*found)->origin.begin == span.begin ? *found : nullptr;
}

}  // namespace

Inspection::Inspection(const ModuleIndex& index, const FunctionEntry& function,
                       const Options& options, bool converts)
    : index(index),
      function(function),
      decorator(decoratorOptions(*index.module(), function)),
      options(withDecoratorFeatures(*index.module(), function, options)),
      before(function.node),
      tensors(index, before) {
  const Node* root = function.node;
  for (const Node* part : root->children(root->is(Kind::Lambda) ? Field::Result : Field::Body)) {
    forEachNode(part, [this](const Node* node) {
      if (!node->is(Kind::Name) && !node->is(Kind::Constant)) nodes_[node->kind].push_back(node);
    });
  }
  if (!converts) return;
  recording_ = std::make_unique<Recording>(index.module(), function, options);
  if (recording_->converter().refusal()) return;
  const Node* converted = recording_->converter().root();
  output_ = converted->is(Kind::Assign) ? converted->value() : converted;
  facts_.emplace(output_);
  after_.emplace(output_);
}

Inspection::~Inspection() = default;

std::vector<const Node*> Inspection::each(std::initializer_list<Kind> kinds) const {
  std::vector<const Node*> nodes;
  for (const Kind kind : kinds) nodes.insert(nodes.end(), each(kind).begin(), each(kind).end());
  return nodes;
}

const Node* Inspection::statementOf(const Node* node) const {
  while (!node->isStatement()) node = index.parentOf(node);
  return node;
}

Span Inspection::heading(const Node* node) const {
  const LineTable& lines = index.module()->source().lines();
  const Span first = lines.line(lines.lineOf(node->origin.begin));
  return {node->origin.begin, std::min(node->origin.end, first.end)};
}

const std::vector<std::unique_ptr<Inspection::Body>>& Inspection::bodies() {
  if (!bodies_.empty()) return bodies_;
  if (each({Kind::If, Kind::For, Kind::While, Kind::Delete, Kind::Try}).empty()) return bodies_;
  for (size_t scope = 0; scope < before.scopes().size(); ++scope) {
    if (before.scopes()[scope].node->is(Kind::FunctionDef)) {
      bodies_.push_back(std::make_unique<Body>(index, before, static_cast<int>(scope)));
    }
  }
  return bodies_;
}

const Refusal* Inspection::refusal() const {
  if (!recording_) return nullptr;
  const std::optional<Refusal>& refusal = recording_->converter().refusal();
  return refusal ? &*refusal : nullptr;
}

const Node* Inspection::generatedScopeOf(const Node* name) const {
  const Variables::Access* access = after().accessAt(name);
  const Node* scope = access != nullptr ? after().scopes()[access->scope].node : nullptr;
  return scope != nullptr && isGenerated(scope) ? scope : nullptr;
}

const Node* Inspection::loopOwning(int variable) const {
  const std::vector<Variables::Scope>& scopes = after().scopes();
  for (int scope = after()[variable].scope; scope != kNone && isGenerated(scopes[scope].node);
       scope = scopes[scope].parent) {
    if (scopes[scope].node->text.starts_with("loop_body")) return causeOf(scopes[scope].node);
  }
  return nullptr;
}

const Node* Inspection::causeOf(const Node* generated) const {
  for (const Kind kind :
       {Kind::If, Kind::For, Kind::While, Kind::Return, Kind::Break, Kind::Continue}) {
    if (const Node* found = nodeSpanning(each(kind), generated->origin)) return found;
  }
  return nullptr;
}

std::string_view Inspection::lackBefore(const Node* statement, std::string_view name) const {
  const Node* write = firstWrite(statement, name);
  const int variable = write != nullptr ? before.variableAt(write) : kNone;
  if (variable == kNone) return {};
  if (std::ranges::count(facts().blockOf(statement)->undefined, name, &Node::text) != 0) {
    return "undefined";
  }
  const Node* latest = nullptr;
  for (const Variables::Access* access : before.accessesOf(variable)) {
    if (access->writes && access->node->origin.end <= statement->origin.begin)
      latest = access->node;
  }
  const Node* writer = latest != nullptr ? index.parentOf(latest) : nullptr;
  const bool isNone =
      writer != nullptr && writer->is(Kind::Assign) && isLiteral(writer->value(), Literal::None);
  return isNone ? "None" : "";
}

void Inspection::indexSteps() const {
  int number = 0;
  for (const RecordedStep& step : recording_->steps()) {
    const size_t stage = recording_->stageOfStep(++number);
    steps_.try_emplace({recording_->stages()[stage].spec->name, keyOf(step.cause->origin)}, number);
  }
}

Blame Inspection::blame(std::string_view stage, const Node* node) const {
  if (node == nullptr || !recording_) return {stage};
  if (steps_.empty()) indexSteps();
  const auto found = steps_.find({stage, keyOf(node->origin)});
  return {stage, found == steps_.end() ? 0 : found->second};
}

Blame Inspection::blameMaker(const Node* generated) const {
  const size_t stage = recording_->stageOfStep(generated->step);
  return {recording_->stages()[stage].spec->name, static_cast<int>(generated->step)};
}

RichText Inspection::quote(const Node* node) const {
  const std::string_view text = node->origin.of(index.module()->source().text());
  size_t length = std::min({text.size(), text.find('\n'), kMaxQuoteBytes});
  if (length == text.size()) return RichText::code(text);
  while (length > 0 && (static_cast<unsigned char>(text[length]) & 0xC0U) == 0x80U) --length;
  return RichText::code(std::string(text.substr(0, length)) + "…");
}

RichText Inspection::line(const Node* node) const {
  return lineLink(index.module()->source(), node->origin);
}

RichText Inspection::describeClosure(const Node* closure) const {
  if (closure->has(Field::Decorators)) return say("`{}` on {}", {closure->text, line(closure)});
  return say("the {} on {}",
             {closure->is(Kind::Lambda) ? "lambda" : "generator expression", line(closure)});
}

RichText Inspection::ifTensor(const Node* control) const {
  return say("If {} is a tensor", {quote(conditionOf(control))});
}

void Inspection::report(Span span, Blame blame, RichText message, RichText advice) {
  const SourceFile& source = index.module()->source();
  findings_->push_back({rule_->code, rule_->severity, span, source.locate(span.begin),
                        source.locate(span.end), function.name, function.line, std::move(message),
                        std::move(advice), blame});
}

void Inspection::apply(const CheckRule& rule, std::vector<Finding>& findings) {
  if (rule.needs == Needs::Output && output_ == nullptr) return;
  rule_ = &rule;
  findings_ = &findings;
  rule.find(*this);
}

}  // namespace aglens::check
