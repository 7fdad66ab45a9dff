#include <fmt/core.h>

#include "app/manual/formats.h"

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

std::string zshValue(const Value& value) {
  if (value.name.empty()) return "";
  const std::string name = replaceAll(value.name, ":", "\\:");
  if (!value.choices.empty()) return fmt::format(":{}:({})", name, joined(value.choices, " "));
  if (!value.isPath) return fmt::format(":{}: ", name);
  if (value.suffixes.empty()) return fmt::format(":{}:_files", name);
  return fmt::format(":{}:_files -g \"*({})(-.)\"", name, joined(value.suffixes, "|"));
}

/// The arguments of `_arguments`, each on a continuation line.
std::string zshSpecifications(const Usage& usage) {
  std::vector<std::string> specifications;
  for (const Flag& flag : usage.flags) {
    const std::string help = replaceAll(replaceAll(flag.help, "\\", "\\\\"), "]", "\\]");
    for (const std::string& name : flag.names) {
      const bool allowsEquals = flag.takesValue() && name.starts_with("--");
      specifications.push_back(fmt::format("{}{}{}[{}]{}", flag.repeatable ? "*" : "", name,
                                           allowsEquals ? "=" : "", help, zshValue(flag.value)));
    }
  }
  if (!usage.operand.value.name.empty()) {
    specifications.push_back((usage.operand.repeatable ? "*" : "1") +
                             zshValue(usage.operand.value));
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
