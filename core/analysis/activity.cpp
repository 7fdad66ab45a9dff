#include "analysis/activity.h"

#include <utility>

namespace aglens::analysis {

class Activity::Analyzer {
 public:
  Analyzer(Activity& result, NameTable& names) : result_(result), names_(names) { enter(); }

  /// Gives the node's qualified name, if it has one.
  NameId visit(const Node* node) {
    if (node == nullptr) return kNoName;
    switch (node->kind) {
      case Kind::Name: return track(node, names_.nameOf(node));
      case Kind::Attribute: return visitAttribute(node);
      case Kind::Subscript: return visitSubscript(node);
      case Kind::Constant: break;
      case Kind::Call:
        record(node, ScopePart::Own, current_);
        visitChildren(node);
        break;
      case Kind::ListComp:
      case Kind::SetComp:
      case Kind::DictComp:
      case Kind::GeneratorExp: visitComprehension(node); break;
      case Kind::Lambda:
      case Kind::FunctionDef: visitFunction(node); break;
      case Kind::Arg: visitParameter(node); break;
      case Kind::Alias: write(importedName(node)); break;
      case Kind::ExceptHandler: visitHandler(node); break;
      default: visitStatement(node);
    }
    return kNoName;
  }

 private:
  Scope& scope() { return result_.scopes_[current_]; }

  void enter() {
    result_.scopes_.emplace_back().parent = current_;
    current_ = static_cast<uint32_t>(result_.scopes_.size() - 1);
  }

  void record(const Node* node, ScopePart part, uint32_t scope) {
    result_.scopesOfNode_[static_cast<size_t>(node->id)][static_cast<size_t>(part)] = scope;
  }

  const Scope& leave(const Node* node, ScopePart part) {
    record(node, part, current_);
    const Scope& left = scope();
    current_ = left.parent;
    return left;
  }

  void absorb(const Scope& inner) {
    Scope& outer = scope();
    outer.read.add(inner.read);
    outer.modified.add(inner.modified);
    outer.bound.add(inner.bound);
    outer.globals.add(inner.globals);
    outer.nonlocals.add(inner.nonlocals);
  }

  template <typename Work>
  void inScope(const Node* node, ScopePart part, const Work& work) {
    enter();
    work();
    absorb(leave(node, part));
  }

  template <typename Work>
  void inIsolatedScope(const Node* node, const Work& work) {
    enter();
    work();
    const NameSet reads = leave(node, ScopePart::Rest).freeReads();
    scope().read.add(reads);
  }

  void visitChildren(const Node* node) {
    syntax::forEachChild(node, [this](const Node* child) { visit(child); });
  }

  void visitAll(ConstNodeList nodes) {
    for (const Node* node : nodes) visit(node);
  }

  void visitBlock(const Node* node, ScopePart part, ConstNodeList block) {
    inScope(node, part, [&] { visitAll(block); });
  }

  void write(NameId name) {
    scope().modified.insert(name);
    scope().bound.insert(name);
  }

  NameId importedName(const Node* alias) {
    return names_.symbol(alias->asName() != nullptr ? alias->asName()->text
                                                    : alias->text.substr(0, alias->text.find('.')));
  }

  [[nodiscard]] bool isComprehensionLocal(NameId name) const {
    if (comprehensions_.empty()) return false;
    for (; name != kNoName; name = names_[name].owner) {
      if (comprehensions_.back().contains(name)) return true;
    }
    return false;
  }

  NameId track(const Node* node, NameId name) {
    if (name == kNoName || isComprehensionLocal(name)) return name;
    if (node->context == syntax::Context::Load) {
      scope().read.insert(name);
    } else if (node->context == syntax::Context::Del) {
      scope().read.insert(name);
      scope().bound.insert(name);
      scope().deleted.insert(name);
    } else if (!comprehensions_.empty()) {
      comprehensions_.back().insert(name);
    } else {
      write(name);
    }
    return name;
  }

  NameId visitAttribute(const Node* node) {
    const NameId owner = visit(node->value());
    const NameId name = track(node, names_.compose(node, owner, kNoName));
    if (inConstructor_ && node->context == syntax::Context::Store &&
        node->value()->isName("self") && comprehensions_.empty()) {
      scope().modified.insert(owner);
    }
    return name;
  }

  NameId visitSubscript(const Node* node) {
    const NameId owner = visit(node->value());
    const NameId index = names_.indexOf(node->slice(), visit(node->slice()));
    return track(node, names_.compose(node, owner, index));
  }

  void visitComprehension(const Node* node) {
    comprehensions_.push_back(comprehensions_.empty() ? NameSet() : comprehensions_.back());
    for (const Node* generator : node->generators()) {
      visit(generator->iter());
      visit(generator->target());
      visitAll(generator->ifs());
    }
    for (const Field field : node->fields()) {
      if (field != Field::Generators) visit(node->slot(field).node);
    }
    comprehensions_.pop_back();
  }

  void visitParameter(const Node* node) {
    visit(node->annotation());
    const NameId name = names_.nameOf(node);
    if (!isComprehensionLocal(name)) scope().bound.insert(name);
  }

  template <typename Visit>
  static void forEachParameter(const Node* parameters, const Visit& visit) {
    syntax::forEachChild(parameters, [&](const Node* child) {
      if (child->is(Kind::Arg)) visit(child);
    });
  }

  void visitFunction(const Node* node) {
    const bool isDef = node->is(Kind::FunctionDef);
    const bool wasInClass = std::exchange(inClass_, false);
    const bool wasInConstructor =
        std::exchange(inConstructor_, wasInClass && isDef && node->text == "__init__");
    const Node* parameters = node->parameters();
    inScope(node, ScopePart::Own, [&] {
      visitAll(parameters->kwDefaults());
      visitAll(parameters->defaults());
      if (!isDef) return;
      visitAll(node->decorators());
      visit(node->returns());
      forEachParameter(parameters, [this](const Node* arg) { visit(arg->annotation()); });
      write(names_.symbol(node->text));
    });
    inIsolatedScope(node, [&] {
      inScope(parameters, ScopePart::Own,
              [&] { forEachParameter(parameters, [this](const Node* arg) { visit(arg); }); });
      inScope(node, ScopePart::Body, [&] {
        visitAll(node->children(isDef ? Field::Body : Field::Result));
        if (!isDef && !node->result()->is(Kind::Lambda)) {
          record(node->result(), ScopePart::Own, current_);
        }
      });
    });
    inClass_ = wasInClass;
    inConstructor_ = wasInConstructor;
  }

  void visitClass(const Node* node) {
    const bool wasInClass = std::exchange(inClass_, true);
    const bool wasInConstructor = std::exchange(inConstructor_, false);
    inScope(node, ScopePart::Own, [&] {
      visitAll(node->decorators());
      write(names_.symbol(node->text));
      visitAll(node->bases());
      visitAll(node->keywords());
    });
    inIsolatedScope(node, [&] { visitChildren(node); });
    inClass_ = wasInClass;
    inConstructor_ = wasInConstructor;
  }

  // The name after `as` does not outlive the handler.
  void visitHandler(const Node* node) {
    enter();
    visitChildren(node);
    Scope visible = leave(node, ScopePart::Body);
    if (node->target() != nullptr) {
      NameSet caught;
      caught.insert(names_.nameOf(node->target()));
      visible.read.remove(caught);
      visible.modified.remove(caught);
      visible.bound.remove(caught);
    }
    absorb(visible);
  }

  void visitDeclaration(const Node* node) {
    for (const Node* identifier : node->names()) {
      const NameId name = names_.symbol(identifier->text);
      scope().read.insert(name);
      if (node->is(Kind::Global)) {
        scope().globals.insert(name);
      } else {
        scope().nonlocals.insert(name);
        scope().bound.insert(name);
      }
    }
  }

  void visitAugmentedAssignment(const Node* node) {
    const NameId target = visit(node->target());
    if (target != kNoName) scope().read.insert(target);
    visit(node->value());
  }

  void visitFor(const Node* node) {
    inScope(node->iter(), ScopePart::Own, [&] {
      visit(node->target());
      visit(node->iter());
    });
    inScope(node, ScopePart::Rest, [&] {
      visit(node->target());
      if (const Node* test = node->extraTest()) inScope(test, ScopePart::Own, [&] { visit(test); });
    });
    visitBranches(node);
  }

  void visitBranches(const Node* node) {
    visitBlock(node, ScopePart::Body, node->body());
    visitBlock(node, ScopePart::OrElse, node->orElse());
  }

  void visitStatement(const Node* node) {
    switch (node->kind) {
      case Kind::Assign:
      case Kind::AnnAssign:
      case Kind::Expr:
      case Kind::Return:
      case Kind::Raise:
      case Kind::Assert:
      case Kind::Delete:
      case Kind::Import:
      case Kind::ImportFrom:
      case Kind::WithItem: inScope(node, ScopePart::Own, [&] { visitChildren(node); }); break;
      case Kind::AugAssign:
        inScope(node, ScopePart::Own, [&] { visitAugmentedAssignment(node); });
        break;
      case Kind::Global:
      case Kind::Nonlocal: inScope(node, ScopePart::Own, [&] { visitDeclaration(node); }); break;
      case Kind::If:
      case Kind::While:
        inScope(node->test(), ScopePart::Own, [&] { visit(node->test()); });
        visitBranches(node);
        break;
      case Kind::For: visitFor(node); break;
      case Kind::With: inScope(node, ScopePart::Body, [&] { visitChildren(node); }); break;
      case Kind::Try:
        visitBranches(node);
        visitAll(node->handlers());
        visitBlock(node, ScopePart::Rest, node->finalBody());
        break;
      case Kind::ClassDef: visitClass(node); break;
      default: visitChildren(node);
    }
  }

  Activity& result_;
  NameTable& names_;
  uint32_t current_ = 0;
  /// The targets of each open comprehension and of those around it.
  std::vector<NameSet> comprehensions_;
  bool inClass_ = false;
  bool inConstructor_ = false;
};

Activity::Activity(const Node* function, const syntax::Tree& tree, NameTable& names)
    : names_(names), scopesOfNode_(tree.idLimit()) {
  scopes_.reserve(tree.idLimit() / 4 + 8);
  scopes_.emplace_back();
  Analyzer(*this, names).visit(function);
}

const Scope* Activity::find(const Node* node, ScopePart part) const {
  const auto id = static_cast<size_t>(node->id);
  if (id >= scopesOfNode_.size()) return nullptr;
  const uint32_t index = scopesOfNode_[id][static_cast<size_t>(part)];
  return index == 0 ? nullptr : &scopes_[index];
}

bool Activity::references(const Scope& scope, std::string_view word) const {
  const NameSet* clashing = names_.namesEndingIn(word);
  if (clashing == nullptr) return false;
  for (const Scope* around = &scope; around != scopes_.data(); around = &scopes_[around->parent]) {
    if (!(*clashing - around->read == *clashing)) return true;
  }
  return false;
}

}  // namespace aglens::analysis
