#include "run/script.h"

#include <algorithm>
#include <set>

namespace aglens::run {
namespace {

int lineEndsIn(std::string_view text) {
  return static_cast<int>(std::ranges::count(text, '\n'));
}

std::string withoutMagics(const ParsedModule& module) {
  const std::string_view text = module.source().text();
  std::string result;
  uint32_t copied = 0;
  forEachNode(module.root(), [&](const Node* node) {
    if (!node->is(Kind::Pass) || node->origin.begin < copied) return;
    result.append(Span{copied, node->origin.begin}.of(text)).append("pass");
    result.append(lineEndsIn(node->origin.of(text)), '\n');
    copied = node->origin.end;
  });
  return result.append(text.substr(copied));
}

std::string withoutOuterSpace(std::string text) {
  text.erase(text.find_last_not_of(" \t\r\n") + 1);
  return text.erase(0, text.find_first_not_of(" \t\r\n"));
}

bool hasParameters(const Node* lambda, const std::vector<std::string>& wanted) {
  std::vector<std::string> names;
  for (const Field field : {Field::PosOnlyArgs, Field::Args, Field::KwOnlyArgs}) {
    for (const Node* name : lambda->parameters()->children(field)) names.emplace_back(name->text);
  }
  return names == wanted;
}

FunctionEntry entryOfLambda(const Node* lambda, const CodeObject& code) {
  std::set<std::string_view> free;
  forEachNode(lambda, [&](const Node* node) {
    if (node->is(Kind::Name) && std::ranges::count(code.freeNames, node->text) != 0)
      free.insert(node->text);
  });
  return {.name = "lambda",
          .node = lambda,
          .line = code.line,
          .span = lambda->origin,
          .freeNames = {free.begin(), free.end()}};
}

}  // namespace

Script::Script(const ModulePointer& file, const std::vector<std::string>& calls)
    : module_(file), runnableSource_(withoutMagics(*file)), text_(runnableSource_) {
  std::string appendix;
  const int fileLines = lineEndsIn(text_) + 1;
  for (const std::string& call : calls) {
    appendix += '\n';
    calls_.push_back({withoutOuterSpace(call), fileLines + lineEndsIn(appendix)});
    appendix += calls_.back().text;
  }
  text_ += appendix;
  if (appendix.find("lambda") == std::string::npos) return;
  try {
    module_ = ParsedModule::parse(file->source().withText(file->source().text() + appendix));
  } catch (const InputError&) {  // NOLINT(*-empty-catch): Python will say which call is wrong.
  }
}

std::optional<FunctionEntry> Script::find(const CodeObject& code) const {
  const LineTable& lines = module_->source().lines();
  const Node* lambda = nullptr;
  if (code.name == "<lambda>") {
    int count = 0;
    forEachNode(module_->root(), [&](const Node* node) {
      if (node->is(Kind::Lambda) && lines.lineOf(node->origin.begin) == code.line &&
          hasParameters(node, code.parameters)) {
        lambda = node;
        ++count;
      }
    });
    if (count != 1) return std::nullopt;
  }
  for (const FunctionEntry& entry : module_->functions()) {
    const bool isNamed = entry.node->text == code.name && code.line <= entry.line &&
                         lines.lineOf(entry.span.begin) <= code.line;
    if (entry.node == lambda || isNamed) return entry;
  }
  return lambda != nullptr ? std::optional(entryOfLambda(lambda, code)) : std::nullopt;
}

std::string sampleCall(const FunctionEntry& function) {
  std::string callee = function.name;
  std::string arguments;
  for (const Field field : {Field::PosOnlyArgs, Field::Args}) {
    for (const Node* parameter : function.node->parameters()->children(field)) {
      const size_t dot = callee.rfind('.');
      if (parameter->text == "self" && dot != std::string::npos) {
        callee.insert(dot, "()");
      } else if (parameter->text != "cls") {
        arguments.append(arguments.empty() ? "" : ", ").append(parameter->text);
      }
    }
  }
  return callee + '(' + arguments + ')';
}

}  // namespace aglens::run
