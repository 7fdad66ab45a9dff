#include "syntax/parsed_module.h"

#include <algorithm>

#include <fmt/core.h>

#include "syntax/compile_rules.h"
#include "syntax/name_rules.h"
#include "syntax/parser.h"
#include "syntax/token.h"
#include "text/deep_stack.h"
#include "text/near_names.h"

namespace aglens {
namespace {

class FunctionLister {
 public:
  explicit FunctionLister(const SourceFile& source) : source_(source) {}

  std::vector<FunctionEntry> run(const Node* module) {
    visitChildren(module, "", -1);
    return std::move(functions_);
  }

 private:
  void visitChildren(const Node* parent, const std::string& prefix, int enclosing) {
    forEachChild(parent, [&](const Node* node) {
      if (node->is(Kind::FunctionDef) || node->is(Kind::AsyncFunctionDef)) {
        const std::string name = prefix + std::string(node->text);
        visitChildren(node, name + '.', add(name, node, enclosing));
      } else if (node->is(Kind::ClassDef)) {
        visitChildren(node, prefix + std::string(node->text) + '.', enclosing);
      } else if (enclosing < 0 && namesLambda(node)) {
        add(prefix + std::string(node->targets()[0]->text), node->value(), enclosing);
      } else if (node->has(Field::Body) || node->is(Kind::Match)) {
        visitChildren(node, prefix, enclosing);
      }
    });
  }

  static bool namesLambda(const Node* node) {
    return node->is(Kind::Assign) && node->value()->is(Kind::Lambda) &&
           node->targets().size() == 1 && node->targets()[0]->is(Kind::Name);
  }

  int add(std::string name, const Node* node, int enclosing) {
    const Span span{beginWithDecorators(node), node->origin.end};
    functions_.push_back(
        {std::move(name), node, source_.lines().lineOf(node->origin.begin), span, enclosing});
    return static_cast<int>(functions_.size()) - 1;
  }

  /// The `@` starts a line, though not always the one where its expression starts.
  [[nodiscard]] uint32_t beginWithDecorators(const Node* node) const {
    if (node->is(Kind::Lambda) || node->decorators().empty()) return node->origin.begin;
    for (int line = source_.lines().lineOf(node->decorators()[0]->origin.begin);; --line) {
      const size_t first =
          source_.text().find_first_not_of(" \t\f", source_.lines().line(line).begin);
      if (source_.text()[first] == '@' || line == 1) return static_cast<uint32_t>(first);
    }
  }

  const SourceFile& source_;
  std::vector<FunctionEntry> functions_;
};

std::string nameWithLine(const FunctionEntry& function) {
  return fmt::format("{}:{}", function.name, function.line);
}

}  // namespace

ModulePointer ParsedModule::parse(SourcePointer source) {
  auto module = std::make_shared<ParsedModule>();
  module->source_ = std::move(source);
  withDeepStack([&] {
    module->root_ = parseModule(*module->source_, module->tree_);
    module->topLevelNames_ = TopLevelNames(module->root_);
    module->functions_ = FunctionLister(*module->source_).run(module->root_);
    try {
      module->checkAndResolveNames();
    } catch (const SyntaxFault& fault) {
      throw fault.in(*module->source_);
    }
  });
  return module;
}

void ParsedModule::checkAndResolveNames() {
  const CompileMode mode = readCompileMode(root_, source_->isNotebook());
  SymbolTable table;
  declareNames(root_, mode, table);
  checkCompileRules(root_, mode);

  // Mangled names belong to the table, so all are copied.
  for (const std::string_view name : table.globals()) globals_.insert(tree_.keep(name));
  auto freeNames = table.freeNames();
  for (FunctionEntry& function : functions_) {
    const auto found = freeNames.find(function.node);
    if (found == freeNames.end()) continue;
    function.freeNames = std::move(found->second);
    for (std::string_view& name : function.freeNames) name = tree_.keep(name);
  }
}

const FunctionEntry& ParsedModule::function(std::string_view name) const {
  const bool hasLine = name.find(':') != std::string_view::npos;
  std::vector<std::string> known;
  for (const FunctionEntry& function : functions_) {
    known.push_back(hasLine ? nameWithLine(function) : function.name);
    if (known.back() == name) return function;
  }
  throw InputError({unknownName("function", name, known), source_->path()});
}

}  // namespace aglens
