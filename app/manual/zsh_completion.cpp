#include <fmt/core.h>

#include "app/manual/formats.h"
#include "app/manual/words.h"

namespace aglens::manual {
namespace {

constexpr std::string_view kZshCommands = R"zsh(local curcontext=$curcontext state state_descr line
local -A opt_args
local -a subcommands=({commands})
_arguments -C{options} '1: :->command' '*:: :->arguments' && return
if [[ $state == command ]]; then
  _describe command subcommands
  return
fi
case $words[1] in
{cases}esac
)zsh";

std::string zshWord(std::string_view text) {
  return "'" + replaceAll(text, "'", "'\\''") + "'";
}

std::string zshValue(const Option& option) {
  switch (option.takes) {
    case Takes::Nothing: return "";
    case Takes::Text: return fmt::format(":{}: ", option.value);
    case Takes::Choice: return fmt::format(":{}:({})", option.value, join(option.choices, " "));
    case Takes::Path: return fmt::format(":{}:_files", option.value);
  }
  return "";
}

/// The arguments of `_arguments`, each on a continuation line.
std::string zshSpecifications(const Usage& usage) {
  std::vector<std::string> specifications;
  for (const Option& option : usage.options) {
    const std::string help = replaceAll(replaceAll(option.help, "\\", "\\\\"), "]", "\\]");
    for (const std::string& name : option.names) {
      const bool allowsEquals = option.takes != Takes::Nothing && name.starts_with("--");
      specifications.push_back(fmt::format("{}{}{}[{}]{}", option.repeatable ? "*" : "", name,
                                           allowsEquals ? "=" : "", help, zshValue(option)));
    }
  }
  if (!usage.operand.empty()) {
    specifications.emplace_back(usage.operand.ends_with("...") ? "*:file:_files" : "1:file:_files");
  }
  std::string text;
  for (const std::string& specification : specifications)
    text += " \\\n    " + zshWord(specification);
  return text;
}

}  // namespace

std::string zshCompletion(const Program& program) {
  const std::string heading = fmt::format("#compdef {}\n\n", program.usage.name);
  const std::string options = zshSpecifications(program.usage);
  if (program.commands.empty()) return fmt::format("{}_arguments{}\n", heading, options);
  std::string commands;
  std::string cases;
  for (const Usage& command : program.commands) {
    commands += "\n  " + zshWord(command.name + ":" + command.summary);
    cases += fmt::format("  {}) _arguments{} ;;\n", command.name, zshSpecifications(command));
  }
  return heading + fmt::format(kZshCommands, fmt::arg("commands", commands),
                               fmt::arg("options", options), fmt::arg("cases", cases));
}

}  // namespace aglens::manual
