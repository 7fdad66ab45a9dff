#include "run/script.h"

#include <algorithm>
#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace aglens::run {
namespace {

std::string withoutOuterSpace(std::string text) {
  text.erase(text.find_last_not_of(" \t\r\n") + 1);
  return text.erase(0, text.find_first_not_of(" \t\r\n"));
}

syntax::ModulePointer parseScript(const std::string& text) {
  const auto parse = [](std::string code) {
    return syntax::ParsedModule::parse(
        SourceFile::fromText(std::string(kScriptPath), std::move(code)));
  };
  try {
    return parse(text);
  } catch (const InputError& error) {
    // Calls are often pasted with the indentation that they had.
    std::string flat;
    const text::LineTable lines(text);
    for (int line = 1; line <= lines.lineCount(); ++line)
      flat += withoutOuterSpace(std::string(lines.line(line).of(text))) + '\n';
    try {
      return parse(flat);
    } catch (const InputError&) {
      throw InputError({fmt::format("Line {} of the calls is not valid Python: {}",
                                    error.diagnostic().location.line, error.diagnostic().message)});
    }
  }
}

bool isBareCall(const Node* statement) {
  return statement->is(Kind::Expr) && statement->value()->is(Kind::Call);
}

}  // namespace

Script::Script(const std::string& setup, const std::vector<std::string>& callTexts)
    : text(setup.empty() || setup.ends_with('\n') ? setup : setup + '\n') {
  for (const std::string& call : callTexts) {
    calls.push_back(
        {withoutOuterSpace(call), static_cast<int>(std::ranges::count(text, '\n')) + 1});
    text += calls.back().text + '\n';
  }
}

SetupAndCalls splitScript(const std::string& text) {
  const syntax::ModulePointer module = parseScript(text);
  const std::string_view code = module->source().text();
  const ConstNodeList statements = module->root()->body();
  size_t first = statements.size();
  while (first > 0 && isBareCall(statements[first - 1])) --first;
  if (first == statements.size()) {
    throw InputError({"The last line must be a call, such as f(1, 2), and nothing else."});
  }
  SetupAndCalls parts;
  if (first > 0) parts.setup = code.substr(0, statements[first]->origin.begin);
  for (const Node* call : statements.subspan(first))
    parts.calls.emplace_back(call->origin.of(code));
  if (const std::set<int> cells = cellsAskedFor(code); cells != cellsAskedFor(parts.setup))
    parts.setup.insert(0, lineAskingFor(cells) + '\n');
  return parts;
}

std::string lineAskingFor(const std::set<int>& cells) {
  return fmt::format("# run {} {}", cells.size() == 1 ? "cell" : "cells", fmt::join(cells, ", "));
}

std::set<int> cellsAskedFor(std::string_view setup) {
  std::set<int> cells;
  std::istringstream lines{std::string(setup)};
  for (std::string line; std::getline(lines, line);) {
    line = withoutOuterSpace(line);
    if (!line.starts_with('#')) continue;
    std::ranges::replace(line, ',', ' ');
    std::istringstream words(line.substr(1));
    std::string verb;
    std::string noun;
    words >> verb >> noun;
    if (verb != "run" || (noun != "cell" && noun != "cells")) continue;
    for (int number = 0; words >> number;) cells.insert(number);
  }
  return cells;
}

std::string sampleCall(const syntax::FunctionEntry& function) {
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
