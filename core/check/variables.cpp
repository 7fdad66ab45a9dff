#include "check/variables.h"

#include <utility>

#include "check/patterns.h"

namespace aglens::check {

class Variables::Collector {
 public:
  explicit Collector(Variables& result) : result_(result) {}

  void visitFunctionScope(const Node* node) {
    inScope(node, [&] {
      forEachChild(node->parameters(), [this](const Node* part) {
        if (part->is(Kind::Arg)) write(part, part->text);
      });
      visitAll(node->children(node->is(Kind::Lambda) ? Field::Result : Field::Body));
    });
  }

 private:
  void visit(const Node* node) {
    if (node == nullptr) return;
    switch (node->kind) {
      case Kind::Name: visitName(node); break;
      case Kind::FunctionDef:
      case Kind::AsyncFunctionDef:
      case Kind::Lambda: visitFunction(node); break;
      case Kind::ClassDef: visitClass(node); break;
      case Kind::ListComp:
      case Kind::SetComp:
      case Kind::DictComp:
      case Kind::GeneratorExp: visitComprehension(node); break;
      case Kind::Global: declare(node, Binding::Global); break;
      case Kind::Nonlocal: declare(node, Binding::Nonlocal); break;
      case Kind::Alias:
        write(node, node->asName() != nullptr ? node->asName()->text
                                              : node->text.substr(0, node->text.find('.')));
        break;
      case Kind::NamedExpr:
        write(node->target(), node->target()->text);
        visit(node->value());
        break;
      case Kind::AugAssign:
        visit(node->target());
        if (node->target()->is(Kind::Name)) result_.accesses_.back().reads = true;
        visit(node->value());
        break;
      default: forEachChild(node, [this](const Node* child) { visit(child); });
    }
  }

  void visitAll(NodeList nodes) {
    for (const Node* node : nodes) visit(node);
  }

  void visitName(const Node* node) {
    if (node->context != Context::Load) {
      write(node, node->text);
    } else if (node->text != "ag__" || !isGenerated(node)) {
      result_.accesses_.push_back({node, node->text, scope_, true, false});
    }
  }

  void write(const Node* node, std::string_view name) {
    result_.entries_.try_emplace({scope_, name});
    result_.accesses_.push_back({node, name, scope_, false, true});
  }

  void declare(const Node* statement, Binding binding) {
    for (const Node* name : statement->names()) result_.entries_[{scope_, name->text}] = {binding};
  }

  template <typename Work>
  void inScope(const Node* node, const Work& work) {
    result_.scopes_.push_back({node, scope_, result_.accesses_.size()});
    const int outer = std::exchange(scope_, static_cast<int>(result_.scopes_.size()) - 1);
    if (!isGenerated(node)) result_.scopeByOffset_[node->origin.begin] = scope_;
    work();
    result_.scopes_[scope_].endAccess = result_.accesses_.size();
    scope_ = outer;
  }

  void visitFunction(const Node* node) {
    visitAll(node->parameters()->defaults());
    visitAll(node->parameters()->kwDefaults());
    if (!node->is(Kind::Lambda)) {
      forEachChild(node->parameters(), [this](const Node* part) {
        if (part->is(Kind::Arg)) visit(part->annotation());
      });
      visit(node->returns());
      visitAll(node->typeParams());
      visitAll(node->decorators());
      write(node, node->text);
    }
    visitFunctionScope(node);
  }

  void visitClass(const Node* node) {
    visitAll(node->decorators());
    visitAll(node->typeParams());
    visitAll(node->bases());
    visitAll(node->keywords());
    write(node, node->text);
    inScope(node, [&] { visitAll(node->body()); });
  }

  void visitComprehension(const Node* node) {
    const Node* outermost = node->generators().front();
    visit(outermost->iter());
    inScope(node, [&] {
      visit(outermost->target());
      visitAll(outermost->ifs());
      forEachChild(node, [&](const Node* part) {
        if (part != outermost) visit(part);
      });
    });
  }

  Variables& result_;
  int scope_ = kNone;
};

Variables::Variables(const Node* function) {
  Collector(*this).visitFunctionScope(function);
  resolveAccesses();
}

int Variables::scopeBinding(int scope, std::string_view name) const {
  for (int around = scope; around != kNone; around = scopes_[around].parent) {
    if (around != scope && scopes_[around].node->is(Kind::ClassDef)) continue;
    const auto found = entries_.find({around, name});
    if (found == entries_.end() || found->second.binding == Binding::Nonlocal) continue;
    return found->second.binding == Binding::Local ? around : kNone;
  }
  return kNone;
}

void Variables::resolveAccesses() {
  for (size_t index = 0; index < accesses_.size(); ++index) {
    Access& access = accesses_[index];
    const int owner = scopeBinding(access.scope, access.name);
    int& variable = entries_[{owner, access.name}].variable;
    if (variable == kNone) {
      variable = static_cast<int>(variables_.size());
      variables_.push_back({access.name, owner});
    }
    access.variable = variable;
    access.previous = std::exchange(variables_[variable].lastAccess, static_cast<int>(index));
    if (!isGenerated(access.node)) accessByOffset_[access.node->origin.begin] = index;
  }
}

std::span<const Variables::Access> Variables::accessesIn(int scope) const {
  const Scope& range = scopes_[scope];
  return std::span(accesses_).subspan(range.firstAccess, range.endAccess - range.firstAccess);
}

std::vector<const Variables::Access*> Variables::accessesOf(int variable) const {
  std::vector<const Access*> result;
  for (int at = variables_[variable].lastAccess; at != kNone; at = accesses_[at].previous) {
    result.push_back(&accesses_[at]);
  }
  std::ranges::reverse(result);
  return result;
}

const Variables::Access* Variables::accessAt(const Node* node) const {
  const auto found = accessByOffset_.find(node->origin.begin);
  return found == accessByOffset_.end() ? nullptr : &accesses_[found->second];
}

int Variables::variableAt(const Node* node) const {
  const Access* access = accessAt(node);
  return access != nullptr ? access->variable : kNone;
}

int Variables::scopeAt(const Node* node) const {
  const auto found = scopeByOffset_.find(node->origin.begin);
  return found == scopeByOffset_.end() ? kNone : found->second;
}

int Variables::lookUp(int scope, std::string_view name) const {
  const auto found = entries_.find({scopeBinding(scope, name), name});
  return found == entries_.end() ? kNone : found->second.variable;
}

bool Variables::binds(std::string_view name) const {
  return std::ranges::any_of(variables_, [&](const Variable& variable) {
    return variable.name == name && variable.scope != kNone;
  });
}

const Node* Variables::ownerOf(int variable) const {
  const int scope = variable == kNone ? kNone : variables_[variable].scope;
  return scope == kNone ? nullptr : scopes_[scope].node;
}

}  // namespace aglens::check
