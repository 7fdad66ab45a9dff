#include "export/readable/markers.h"

#include <algorithm>
#include <set>
#include <unordered_map>
#include <utility>

#include "export/operator_calls.h"

namespace aglens::exporting {
namespace {

using semantic::BindingId;

bool makesNewValue(const Node* node) {
  return node->is(Kind::BinOp) || node->is(Kind::UnaryOp) || node->is(Kind::Compare);
}

class MarkerFlow {
 public:
  explicit MarkerFlow(ExportedFunction& function)
      : function_(function), scopes_(function.scopes()) {
    const Node* root = function.root;
    syntax::forEachNode(root, [this](const Node* node) { noteHelperOrPlace(node); });
    forEachMarking(root, [this](BindingId binding) {
      if (!indices_.try_emplace(binding, indices_.size()).second) return;
      byName_.emplace(scopes_[binding].name, indices_.size() - 1);
      byOwner_.emplace(scopes_.ownerOf(binding), indices_.size() - 1);
    });
    marked_.resize(indices_.size());
    if (!indices_.empty()) followFunction(root);
  }

  Markers result;

 private:
  /// For each variable that is ever given the marker, whether it may hold it now.
  using Marked = std::vector<char>;

  void noteHelperOrPlace(const Node* node) {
    if (node->is(Kind::FunctionDef) && isHelper(node, function_.converter.roleOf(node->text)))
      helpers_[node->text] = node;
    if (operatorCalledBy(node) != "ldu") return;
    const Node* place = node->args().front()->result();
    places_.insert(place->is(Kind::Attribute) ? place->text : "");
  }

  /// While a graph's branch is traced, an attribute or an item that it lacks holds the marker too.
  [[nodiscard]] bool mayGiveMarker(const Node* value) const {
    if (operatorCalledBy(value) == "Undefined") return true;
    if (places_.empty() || makesNewValue(value) || isOperator(value)) return false;
    if ((value->is(Kind::Attribute) || value->is(Kind::Subscript)) && places_.contains(value->text))
      return true;
    bool found = false;
    syntax::forEachChild(value, [&](const Node* part) { found = found || mayGiveMarker(part); });
    return found;
  }

  template <typename Visit>
  void forEachTarget(const Node* assignment, const Visit& visit) const {
    for (const Node* target : assignment->targets()) {
      syntax::forEachNode(target, [&](const Node* node) {
        if (node->is(Kind::Name) && node->context == syntax::Context::Store)
          visit(scopes_.bindingAt(node));
      });
    }
  }

  template <typename Visit>
  void forEachMarking(const Node* code, const Visit& visit) const {
    syntax::forEachNode(code, [&](const Node* node) {
      if (node->is(Kind::Assign) && mayGiveMarker(node->value())) forEachTarget(node, visit);
    });
  }

  void addMarkingsOf(const Node* code) {
    forEachMarking(code, [this](BindingId binding) { marked_[indices_.at(binding)] = 1; });
  }

  void join(const Marked& other) {
    for (size_t index = 0; index < other.size(); ++index)
      marked_[index] = static_cast<char>(marked_[index] | other[index]);
  }

  void followBody(const Node* function) {
    for (auto [own, end] = byOwner_.equal_range(function); own != end; ++own)
      marked_[own->second] = 0;
    owners_.insert(function);
    if (function->holdsBlock()) {
      followBlock(function->body());
    } else {
      syntax::forEachChild(function, [this](const Node* part) { read(part); });
    }
  }

  /// The user's own functions and generators may run at any time.
  void followFunction(const Node* function) {
    const Marked before = std::exchange(marked_, Marked(marked_.size(), 1));
    const std::set<const Node*> outer = std::exchange(owners_, {});
    if (function == function_.root) marked_ = before;
    followBody(function);
    owners_ = outer;
    marked_ = before;
  }

  void followHelper(const Node* name) {
    if (name->is(Kind::Name)) followBody(helpers_.at(name->text));
  }

  void followBlock(ConstNodeList block) {
    for (const Node* statement : block) follow(statement);
  }

  void follow(const Node* node) {
    const std::string_view called = node->is(Kind::Expr) ? operatorCalledBy(node->value()) : "";
    if (called == "if_stmt") {
      followIf(node->value()->args());
    } else if (called == "while_stmt") {
      followLoop(node->value()->args());
    } else if (called == "for_stmt") {
      read(node->value()->args().front());
      followLoop(node->value()->args().subspan(1));
    } else if (node->isDefinition()) {
      followDefinition(node);
    } else if (node->holdsStatements()) {
      followCompound(node);
    } else {
      syntax::forEachChild(node, [&](const Node* part) { read(part, node->is(Kind::AugAssign)); });
      if (node->is(Kind::Assign)) assign(node);
    }
  }

  void assign(const Node* node) {
    const bool marks = mayGiveMarker(node->value());
    forEachTarget(node, [&](BindingId binding) {
      if (const auto index = indices_.find(binding); index != indices_.end())
        marked_[index->second] = marks ? 1 : 0;
      if (marks && !owners_.contains(scopes_.ownerOf(binding))) result.escape = true;
    });
  }

  void followDefinition(const Node* node) {
    if (isHelper(node, function_.converter.roleOf(node->text))) return;
    syntax::forEachChild(node, [this](const Node* part) {
      if (!part->isStatement()) read(part);
    });
    followFunction(node);
  }

  /// A graph traces one branch after the other, and then keeps only the outputs of what they did.
  void followIf(ConstNodeList arguments) {
    read(arguments[0]);
    Marked before = marked_;
    followHelper(arguments[1]);
    const Marked afterBody = std::exchange(marked_, before);
    addMarkingsOf(helpers_.at(arguments[1]->text));
    followHelper(arguments[2]);
    join(afterBody);
    const size_t outputs = std::stoul(std::string(arguments[6]->text));
    for (const Node* output : arguments[5]->elts().first(outputs)) {
      for (auto [each, end] = byName_.equal_range(output->text); each != end; ++each)
        before[each->second] = 0;
    }
    join(before);
  }

  /// The arguments start with the test and the body.
  void followLoop(ConstNodeList arguments) {
    read(arguments.back());
    addMarkingsOf(helpers_.at(arguments[1]->text));
    const Marked always = marked_;
    followHelper(arguments[0]);
    followHelper(arguments[1]);
    marked_ = always;
  }

  /// Any part may be left at any point, or not run at all.
  void followCompound(const Node* node) {
    const Marked before = marked_;
    addMarkingsOf(node);
    const Marked anyTime = marked_;
    for (const Field field : node->fields()) {
      const bool comesFirst = node->is(Kind::With) || (node->isTry() && field == Field::Body);
      marked_ = comesFirst ? before : anyTime;
      for (const Node* part : node->children(field)) {
        if (part == nullptr) continue;
        part->isStatement() || part->holdsBlock() ? follow(part) : read(part);
      }
    }
    marked_ = anyTime;
  }

  /// `isStopped` says that a marker would get no further: `ag__.ld` or an operator raises.
  void read(const Node* node, bool isStopped = false) {
    if (node->is(Kind::Name)) return readName(node, isStopped);
    if (node->is(Kind::Lambda) || node->is(Kind::GeneratorExp)) return followFunction(node);
    const std::string_view called = operatorCalledBy(node);
    const bool takesThunks = called == "and_" || called == "or_" || called == "if_exp";
    syntax::forEachChild(node, [&](const Node* part) {
      read(takesThunks && part->is(Kind::Lambda) ? part->result() : part,
           called == "ld" || node->is(Kind::BinOp));
    });
  }

  void readName(const Node* name, bool isStopped) {
    if (name->context != syntax::Context::Load) return;
    const auto index = indices_.find(scopes_.bindingAt(name));
    if (index == indices_.end() || marked_[index->second] == 0) return;
    result.reads.insert(name);
    if (!isStopped && !rewrite::recordsJump(function_.converter.roleOf(name->text)))
      result.escape = true;
  }

  const ExportedFunction& function_;
  const semantic::Scopes& scopes_;
  std::unordered_map<std::string_view, const Node*> helpers_;
  /// The attributes that are loop variables or outputs of branches. Any item counts as "".
  std::set<std::string_view> places_;
  std::unordered_map<BindingId, size_t> indices_;
  std::unordered_multimap<std::string_view, size_t> byName_;
  std::unordered_multimap<const Node*, size_t> byOwner_;
  /// The user's innermost function, and its helpers.
  std::set<const Node*> owners_;
  Marked marked_;
};

}  // namespace

Markers findMarkers(ExportedFunction& function) {
  return MarkerFlow(function).result;
}

}  // namespace aglens::exporting
