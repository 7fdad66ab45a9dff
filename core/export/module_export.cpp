#include "export/module_export.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "export/function_body.h"
#include "export/module_preamble.h"
#include "pipeline/converter.h"
#include "pipeline/decorator_options.h"
#include "pipeline/runnable_code.h"
#include "rewrite/name_role.h"
#include "support/deep_stack.h"
#include "syntax/print/printer.h"
#include "text/encoding.h"

namespace aglens::exporting {
namespace {

constexpr std::string_view kOperatorsName = rewrite::stemOf(rewrite::NameRole::Operators);
constexpr size_t kCommentColumns = 88;

/// Edits may touch, but not overlap. Those at one place apply in the order given.
std::string withEdits(std::string_view text, const std::vector<SourceEdit>& edits) {
  std::multimap<uint32_t, const SourceEdit*> inOrder;
  for (const SourceEdit& edit : edits) inOrder.emplace(edit.range.begin, &edit);
  std::string result;
  uint32_t done = 0;
  for (const auto& [begin, edit] : inOrder) {
    result.append(Span{done, begin}.of(text)).append(edit->text);
    done = edit->range.end;
  }
  return result.append(text.substr(done));
}

/// Comment lines, for a place that is already indented and is left so.
std::string wrappedComment(std::string_view prose, std::string_view indent) {
  std::string text = "#";
  size_t column = indent.size();
  while (!prose.empty()) {
    const std::string_view word = prose.substr(0, prose.find_first_of(" \r\n"));
    prose.remove_prefix(std::min(word.size() + 1, prose.size()));
    if (column > indent.size() && column + word.size() + 2 > kCommentColumns) {
      text.append("\n").append(indent).append("#");
      column = indent.size();
    }
    text.append(" ").append(word);
    column += word.size() + 1;
  }
  return text.append("\n").append(indent);
}

bool hasDecoratorNamed(const Node* function, std::string_view name) {
  return function->isDefinition() &&
         std::ranges::any_of(function->decorators(), [name](const Node* decorator) {
           return (decorator->is(Kind::Call) ? decorator->func() : decorator)->text == name;
         });
}

/// Why a function that nobody asked for by name is better left alone; empty if it is not.
std::string_view reasonToLeave(const syntax::ParsedModule& module,
                               const syntax::FunctionEntry& entry) {
  const Node* function = entry.node;
  if (!semantic::decoratorOptions(module, entry).autograph)
    return "Its `tf.function` turns AutoGraph off.";
  if (hasDecoratorNamed(function, "do_not_convert"))
    return "It is marked so that AutoGraph does not convert it.";
  if (hasDecoratorNamed(function, "autograph_artifact")) return "It is marked as converted.";
  if (function->text == "__getattribute__" || function->text == "__class__") {
    return "AutoGraph's operators call it, so converting it would cause endless recursion.";
  }
  return {};
}

class ModuleExporter {
 public:
  ModuleExporter(const syntax::ModulePointer& module, const ModuleRequest& request)
      : module_(module), request_(request), source_(module->source()), layout_(source_) {
    std::vector<const syntax::FunctionEntry*> wanted;
    for (const syntax::FunctionEntry& function : module->functions()) {
      if (isWanted(function)) wanted.push_back(&function);
    }
    pipeline::requireStage(request.stage, *module, wanted, request.options);
    for (int suffix = 1; layout_.usesName(operators_); ++suffix) {
      operators_ = fmt::format("ag{}__", suffix);
    }
  }

  ExportedModule run() {
    declareUtf8();
    for (const syntax::FunctionEntry& function : module_->functions()) {
      if (isWanted(function) && function.span.begin >= convertedUpTo_) exportFunction(function);
    }
    result_.code = withEdits(source_.text(), edits_);
    if (!result_.code.ends_with('\n')) result_.code += '\n';
    return std::move(result_);
  }

 private:
  [[nodiscard]] bool isWanted(const syntax::FunctionEntry& function) const {
    return request_.functions.empty() ? function.enclosing < 0
                                      : std::ranges::count(request_.functions, &function) != 0;
  }

  void insert(uint32_t offset, std::string text) {
    edits_.push_back({{offset, offset}, std::move(text)});
  }

  void exportFunction(const syntax::FunctionEntry& function) {
    const std::string_view reason = reasonToLeave(*module_, function);
    if (request_.functions.empty() && !reason.empty()) {
      leaveAsWritten(function, reason);
      return;
    }
    pipeline::Converter converter(module_, function, request_.options);
    syntax::Tree tree;
    Node* converted = nullptr;
    const size_t wanted = pipeline::stageIndexOrPrevious(request_.stage, converter.options());
    for (size_t stage = 0; converter.advance() != nullptr; ++stage) {
      if (stage == wanted) converted = pipeline::runnableTree(converter.root(), tree);
    }
    if (const std::optional<trace::Refusal>& refusal = converter.refusal()) {
      const std::string message = refusal->message.toPlainText();
      leaveAsWritten(function, message);
      result_.warnings.push_back(source_.diagnose(
          refusal->origin, fmt::format("'{}' stays as written. {}", function.name, message)));
      return;
    }
    std::ranges::move(pipeline::optionCaveats(*module_, function),
                      std::back_inserter(result_.caveats));
    if (result_.converted++ == 0) insertPreambleBefore(function);
    if (operators_ != kOperatorsName) renameOperators(converted);
    if (converted->is(Kind::Lambda)) {
      replaceLambda(function.node, converted);
    } else {
      replaceDef(function.node, converted, tree);
    }
    convertedUpTo_ = function.span.end;
  }

  void leaveAsWritten(const syntax::FunctionEntry& function, std::string_view reason) {
    insert(layout_.logicalLine(function.span.begin).begin,
           wrappedComment(fmt::format("aglens left this function as written. {}", reason),
                          layout_.indentation(function.span.begin)));
  }

  /// The mark is the innermost decorator, so that it is on the function that the others wrap.
  void replaceDef(const Node* written, Node* converted, syntax::Tree& tree) {
    insert(written->origin.begin, fmt::format("@{}.autograph_artifact\n{}", operators_,
                                              layout_.indentation(written->origin.begin)));
    edits_.push_back(replaceBody(source_, layout_, written, converted, tree));
  }

  void replaceLambda(const Node* written, const Node* converted) {
    insert(written->origin.begin, operators_ + ".autograph_artifact(");
    edits_.push_back({written->result()->origin, syntax::unparse(converted->result())});
    insert(written->origin.end, ")");
  }

  /// As late as may be, so that the user's docstring, `__future__` imports and settings of the
  /// environment all come before TensorFlow is imported.
  void insertPreambleBefore(const syntax::FunctionEntry& function) {
    const Node* holder = *std::ranges::find_if(module_->root()->body(), [&](const Node* statement) {
      return statement->origin.end >= function.span.end;
    });
    const bool decorated = holder->isDefinition() && !holder->decorators().empty();
    const uint32_t offset =
        layout_.startWithComments((decorated ? holder->decorators()[0] : holder)->origin.begin);
    edits_.insert(edits_.begin(),
                  {{offset, offset}, modulePreamble(operators_, request_.stage, request_.runtime)});
  }

  void renameOperators(Node* node) const {
    if (node->is(Kind::Attribute) && node->value()->isName(kOperatorsName) &&
        !node->value()->original && request_.stage != pipeline::nameOf(pipeline::StageId::Parse)) {
      node->value()->text = operators_;
    }
    syntax::forEachChild(node, [this](Node* child) { renameOperators(child); });
  }

  /// A string that was written with escapes may be printed with characters that the user's encoding
  /// lacks.
  void declareUtf8() {
    const Span name = text::findCodingName(source_.text());
    if (!name.empty()) edits_.push_back({name, "utf-8"});
  }

  const syntax::ModulePointer& module_;
  const ModuleRequest& request_;
  const SourceFile& source_;
  SourceLayout layout_;
  /// `ag__`, unless the user's code has a use for that name.
  std::string operators_{kOperatorsName};
  std::vector<SourceEdit> edits_;
  /// A function inside a converted one has been converted with it.
  uint32_t convertedUpTo_ = 0;
  ExportedModule result_;
};

/// Code that compiles in AutoGraph's own file may not in its place, as when that is deeply nested.
void checkCompiles(const std::string& code, const SourceFile& source) {
  try {
    static_cast<void>(syntax::ParsedModule::parse(SourceFile::fromText("module.py", code)));
  } catch (const InputError& error) {
    throw InputError({"Python would not compile the exported module: " + error.diagnostic().message,
                      source.path()});
  }
}

/// A notebook is exported from its plain Python, which has the same functions on the same lines.
ExportedModule exportNotebook(const syntax::ParsedModule& notebook, ModuleRequest request) {
  const syntax::ModulePointer plain = syntax::ParsedModule::parse(notebook.plainSource());
  for (const syntax::FunctionEntry*& function : request.functions) {
    function = &plain->functions().at(function - notebook.functions().data());
  }
  ExportedModule result = ModuleExporter(plain, request).run();
  for (Diagnostic& warning : result.warnings) {
    warning = notebook.source().diagnose(notebook.toSource(warning.span), warning.message);
  }
  return result;
}

}  // namespace

ExportedModule exportModule(const syntax::ModulePointer& module, const ModuleRequest& request) {
  if (hasModulePreamble(module->source().text())) {
    throw InputError({"this is an exported module already; export the file that it was made from",
                      module->source().path()});
  }
  // Python would not import the file either, so no module can stand in for it.
  if (!module->source().isNotebook() && !module->skipped().empty()) {
    throw InputError(module->skipped().front().error);
  }
  ExportedModule result;
  support::withDeepStack([&] {
    result = module->source().isNotebook() ? exportNotebook(*module, request)
                                           : ModuleExporter(module, request).run();
  });
  checkCompiles(result.code, module->source());
  return result;
}

}  // namespace aglens::exporting
