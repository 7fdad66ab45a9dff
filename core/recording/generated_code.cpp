#include "recording/generated_code.h"

#include <algorithm>
#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "pipeline/converter.h"
#include "semantic/model.h"
#include "syntax/print/printer.h"
#include "text/words.h"

namespace aglens::recording {
namespace {

/// These say only whether the function was asked for, or was reached through a call.
std::string withoutOptions(std::string line) {
  constexpr std::string_view kOptions = "ag__.ConversionOptions(";
  constexpr std::string_view kLastOption = "internal_convert_user_code=";
  for (size_t at = 0; (at = line.find(kOptions, at)) != std::string::npos; ++at) {
    const size_t end = line.find(')', line.find(kLastOption, at));
    if (end != std::string::npos) line.replace(at, end + 1 - at, "ag__.STD");
  }
  return line;
}

std::string withNamesSorted(const std::string& line) {
  const std::string_view code = text::trimmed(line);
  if (!code.starts_with("nonlocal ") && !code.starts_with("global ")) return line;
  const size_t start = line.size() - code.size() + code.find(' ');
  std::istringstream list(line.substr(start));
  std::vector<std::string> names;
  for (std::string name; std::getline(list, name, ',');) names.push_back(name);
  std::ranges::sort(names);
  return fmt::format("{}{}", line.substr(0, start), fmt::join(names, ","));
}

std::string normalised(const std::string& code) {
  std::vector<std::string> lines;
  std::istringstream stream(code);
  for (std::string line; std::getline(stream, line);)
    lines.push_back(withNamesSorted(withoutOptions(line)));
  const auto undefines = [](const std::string& line) {
    return line.find(" = ag__.Undefined('") != std::string::npos;
  };
  for (auto run = lines.begin(); run != lines.end();) {
    const auto first = std::find_if(run, lines.end(), undefines);
    run = std::find_if_not(first, lines.end(), undefines);
    std::sort(first, run);
  }
  return fmt::to_string(fmt::join(lines, "\n"));
}

/// TensorFlow puts the function in two factories, which bind its free variables.
std::string functionIn(const std::string& generated, Versions versions) {
  try {
    const auto module = syntax::ParsedModule::parse(SourceFile::fromText("", generated));
    const std::vector<syntax::FunctionEntry>& functions = module->functions();
    if (functions.size() < 2 || !functions[1].node->holdsBlock()) return generated;
    return syntax::unparse(functions[1].node->body().front(), nullptr, versions);
  } catch (const InputError&) {
    return generated;
  }
}

}  // namespace

std::optional<syntax::FunctionEntry> functionOnLine(const syntax::ParsedModule& module, int line) {
  const auto listed = std::ranges::find(module.functions(), line, &syntax::FunctionEntry::line);
  if (listed != module.functions().end() && !listed->node->is(Kind::Lambda)) return *listed;
  std::optional<syntax::FunctionEntry> found;
  for (const Node* lambda : semantic::Model::of(module).nesting.lambdas()) {
    if (module.source().lines().lineOf(lambda->origin.begin) != line) continue;
    if (found) return std::nullopt;
    found = {"<lambda>", lambda, line, lambda->origin};
  }
  return found && listed != module.functions().end() ? *listed : found;
}

GeneratedCode compareGeneratedCode(const std::string& ours, const std::string& theirs,
                                   Versions versions) {
  return {normalised(ours), normalised(functionIn(theirs, versions))};
}

GeneratedCode compareGeneratedCode(const syntax::ModulePointer& module,
                                   const syntax::FunctionEntry& function,
                                   const Conversion& conversion) {
  const pipeline::ConvertedFunction ours =
      pipeline::convertFunction(module, function, conversion.options);
  return compareGeneratedCode(ours.refusal ? "" : ours.code, conversion.generated,
                              conversion.options.versions);
}

}  // namespace aglens::recording
