#include "inference/old_keras.h"

#include "inference/state.h"

namespace aglens::inference {
namespace {

/// The parts of TensorFlow that went when Keras 3 came.
constexpr auto kGoneWithKeras2 = std::to_array<std::string_view>(
    {"tensorflow_addons", "tensorflow.estimator", "keras.engine", "keras.experimental",
     "keras.layers.experimental", "keras.mixed_precision.experimental",
     "keras.optimizers.experimental", "keras.optimizers.legacy", "keras.utils.multi_gpu_model",
     "keras.wrappers.scikit_learn"});

bool isGoneWithKeras2(std::string_view path) {
  const auto [name, keras] = canonicalName(path);
  const auto isAround = [whole = name + '.'](std::string_view gone) {
    return whole.starts_with(gone) && whole[gone.size()] == '.';
  };
  return keras != 2 && std::ranges::any_of(kGoneWithKeras2, isAround);
}

bool namesOldKeras(const semantic::Model& model, const Node* node) {
  if (node->is(Kind::Attribute)) {
    // Resolving every attribute would be slow.
    const auto endsHere = [&](std::string_view gone) { return gone.ends_with(node->text); };
    return std::ranges::any_of(kGoneWithKeras2, endsHere) &&
           isGoneWithKeras2(model.certainPath(node));
  }
  if (!node->is(Kind::Import) && !node->is(Kind::ImportFrom)) return false;
  const std::string from = node->is(Kind::ImportFrom) ? std::string(node->text) + '.' : "";
  return std::ranges::any_of(node->names(), [&](const Node* alias) {
    return isGoneWithKeras2(from + std::string(alias->text));
  });
}

bool mayLeaveFunction(const Node* node) {
  bool leaves = node->is(Kind::Return);
  if (node->holdsStatements() && !node->isDefinition())
    syntax::forEachChild(node, [&](const Node* child) { leaves |= mayLeaveFunction(child); });
  return leaves;
}

/// Goes through the code that always runs: the top of each module, and each function that such code
/// names. Code that suits both versions has the old name behind a test, after an early `return`, or
/// ready for an exception.
class OldKerasSearch {
 public:
  bool finds(const std::vector<syntax::ModulePointer>& modules) {
    for (const syntax::ModulePointer& module : modules)
      pending_.push_back({&*module, module->root()});
    while (!pending_.empty() && !isFound_) {
      const Site code = pending_.back();
      pending_.pop_back();
      module_ = code.module;
      model_ = &semantic::Model::of(*module_);
      visitBlock(code.node->body(), {});
    }
    return isFound_;
  }

 private:
  /// `owner` is the name of the class whose body it is, if any.
  void visitBlock(ConstNodeList block, std::string_view owner) {
    for (const Node* statement : block) {
      visit(statement, owner);
      if (mayLeaveFunction(statement)) break;
    }
  }

  void visit(const Node* node, std::string_view owner) {
    if (node->is(Kind::ClassDef)) {
      for (const Node* base : node->bases()) visit(base, owner);
      visitBlock(node->body(), node->text);
    } else if (node->isDefinition()) {
      // Python or Keras calls these on each object.
      const bool isImplied = !owner.empty() && (node->text == "__init__" || node->text == "build" ||
                                                node->text == "call" || node->text == "__call__");
      define(isImplied ? owner : node->text, node);
    } else if (node->is(Kind::If) && node->test()->is(Kind::Compare) &&
               node->test()->left()->isName("__name__")) {
      visitBlock(node->body(), owner);
    } else if (node->is(Kind::BoolOp)) {
      visit(node->values().front(), owner);
    } else if (node->is(Kind::With) || node->isLoop()) {
      syntax::forEachChild(node, [&](const Node* child) {
        if (!child->isStatement()) visit(child, owner);
      });
      visitBlock(node->body(), owner);
    } else if (!node->holdsStatements() && !node->is(Kind::IfExp) && !node->is(Kind::Lambda)) {
      isFound_ = isFound_ || namesOldKeras(*model_, node);
      if ((node->is(Kind::Name) || node->is(Kind::Attribute)) &&
          node->context == syntax::Context::Load)
        mention(node->text);
      syntax::forEachChild(node, [&](const Node* child) { visit(child, owner); });
    }
  }

  void define(std::string_view name, const Node* function) {
    (mentioned_.contains(name) ? pending_ : unused_[name]).push_back({module_, function});
  }

  void mention(std::string_view name) {
    if (!mentioned_.insert(name).second) return;
    if (const auto functions = unused_.extract(name))
      pending_.insert(pending_.end(), functions.mapped().begin(), functions.mapped().end());
  }

  const syntax::ParsedModule* module_ = nullptr;
  const semantic::Model* model_ = nullptr;
  std::vector<Site> pending_;
  std::map<std::string_view, std::vector<Site>> unused_;
  std::set<std::string_view> mentioned_;
  bool isFound_ = false;
};

}  // namespace

bool needsOldKeras(const std::vector<syntax::ModulePointer>& modules) {
  return OldKerasSearch().finds(modules);
}

}  // namespace aglens::inference
