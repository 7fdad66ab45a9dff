#include "syntax/parsed_module.h"

#include <fmt/core.h>

#include "support/deep_stack.h"
#include "syntax/lex/token.h"
#include "syntax/parse/parser.h"
#include "syntax/validate/compile_rules.h"
#include "syntax/validate/name_rules.h"
#include "text/near_names.h"

namespace aglens::syntax {
namespace {

class FunctionLister {
 public:
  explicit FunctionLister(const ParsedModule& module) : module_(module), source_(module.source()) {}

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
      } else if (node->holdsStatements()) {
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
      const SourceFile& plain = *module_.plainSource();
      const auto first = static_cast<uint32_t>(
          plain.text().find_first_not_of(" \t\f", plain.lines().line(line).begin));
      if (plain.text()[first] == '@' || line == 1) return module_.toSource({first, first}).begin;
    }
  }

  const ParsedModule& module_;
  const SourceFile& source_;
  std::vector<FunctionEntry> functions_;
};

}  // namespace

std::string nameWithLocation(std::string_view name, text::Location location) {
  return location.cell != 0 ? fmt::format("{}:cell {}:{}", name, location.cell, location.line)
                            : fmt::format("{}:{}", name, location.line);
}

ModulePointer ParsedModule::parse(SourcePointer source, Versions versions) {
  std::optional<PlainPython> python;
  if (source->isNotebook())
    support::withDeepStack([&] { python = notebookAsPython(*source, versions); });
  return build(std::move(source), std::move(python), versions);
}

ModulePointer ParsedModule::parseEdited(const SourcePointer& source, Versions versions) {
  try {
    return parse(source, versions);
  } catch (const InputError&) {
    PlainPython python;
    support::withDeepStack([&] { python = withoutBrokenFunctions(*source, versions); });
    if (python.skipped.empty()) throw;
    return build(source, std::move(python), versions);
  }
}

ModulePointer ParsedModule::build(SourcePointer source, std::optional<PlainPython> python,
                                  Versions versions) {
  auto module = std::make_shared<ParsedModule>(versions);
  module->plainSource_ = python ? source->withText(python->code.text()) : source;
  module->source_ = std::move(source);
  if (python) module->python_ = *std::move(python);
  support::withDeepStack([&] {
    module->buildTree();
    module->functions_ = FunctionLister(*module).run(module->root_);
    try {
      module->checkAndResolveNames();
    } catch (const SyntaxFault& fault) {
      throw fault.in(*module->source_);
    }
  });
  return module;
}

Span ParsedModule::toSource(Span plain) const {
  return plainSource_ == source_ ? plain : python_.code.toSource(plain);
}

void ParsedModule::buildTree() {
  try {
    root_ = parseText(plainSource_->text(), tree_);
  } catch (const SyntaxFault& fault) {
    throw SyntaxFault(toSource(fault.span()), fault.what()).in(*source_);
  }
  if (plainSource_ == source_) return;
  for (size_t id = 1; id < tree_.idLimit(); ++id) {
    Span& origin = tree_.node(static_cast<NodeId>(id))->origin;
    origin = toSource(origin);
  }
  root_->origin = {0, static_cast<uint32_t>(source_->text().size())};
}

void ParsedModule::checkAndResolveNames() {
  mode_ = readCompileMode(root_, source_->isNotebook());
  SymbolTable table;
  declareNames(root_, mode_, table);
  checkCompileRules(root_, mode_);

  // Mangled names belong to the table, so all are copied.
  for (const std::string_view name : table.globals()) {
    globals_.emplace(tree_.keep(name), table.usesOf(0, name));
  }
  auto freeNames = table.freeNames();
  for (FunctionEntry& function : functions_) {
    const auto found = freeNames.find(function.node);
    if (found == freeNames.end()) continue;
    function.freeNames = std::move(found->second);
    for (std::string_view& name : function.freeNames) name = tree_.keep(name);
  }
}

SymbolTable::Uses ParsedModule::usesOfGlobal(std::string_view name) const {
  const auto found = globals_.find(name);
  return found == globals_.end() ? 0 : found->second;
}

const FunctionEntry& ParsedModule::function(std::string_view name) const {
  const bool hasLocation = name.find(':') != std::string_view::npos;
  std::vector<std::string> known;
  for (const FunctionEntry& function : functions_) {
    if (!hasLocation) {
      known.push_back(function.name);
      if (function.name == name) return function;
      continue;
    }
    const text::Location location = source_->locate(function.node->origin.begin);
    known.push_back(nameWithLocation(function.name, location));
    if (known.back() == name || fmt::format("{}:{}", function.name, function.line) == name ||
        (location.cell != 0 && fmt::format("{}:cell {}", function.name, location.cell) == name)) {
      return function;
    }
  }
  std::string message = text::unknownName("function", name, known);
  if (!skipped().empty()) {
    message += fmt::format(" (aglens skips the code around the syntax error on {})",
                           text::describeLine(skipped().front().error.location));
  }
  throw InputError({message, source_->path()});
}

}  // namespace aglens::syntax
