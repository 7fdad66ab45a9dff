#include <fmt/core.h>

#include "app/manual/formats.h"

namespace aglens::manual {
namespace {

std::string fishWord(std::string_view text) {
  return "'" + replaceAll(replaceAll(text, "\\", "\\\\"), "'", "\\'") + "'";
}

/// Fish puts the files with the commonest ending first, and offers the rest after them.
std::string fishSuffixes(const Value& value) {
  return " -k -a " + fishWord("(__fish_complete_suffix " + value.suffixes.front() + ")");
}

std::string fishValue(const Value& value) {
  if (value.name.empty()) return "";
  if (!value.choices.empty()) return " -x -a " + fishWord(joined(value.choices, " "));
  if (!value.isPath) return " -x";
  return value.suffixes.empty() ? " -r -F" : " -x" + fishSuffixes(value);
}

std::string fishOptions(const std::string& lineStart, const Usage& usage) {
  std::string text;
  for (const Flag& flag : usage.flags) {
    text += lineStart;
    for (const std::string& name : flag.names) {
      text += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
    }
    text += fmt::format("{} -d {}\n", fishValue(flag.value), fishWord(flag.help));
  }
  const Value& operand = usage.operand.value;
  return operand.suffixes.empty() ? text : text + lineStart + fishSuffixes(operand) + "\n";
}

}  // namespace

std::string fishCompletion(const Program& program) {
  const std::string complete = "complete -c " + program.usage.name;
  if (program.commands.empty()) return fishOptions(complete, program.usage);
  const std::string atStart = complete + " -n __fish_use_subcommand -f";
  std::string text = fishOptions(atStart, program.usage);
  for (const Usage& command : program.commands) {
    text += fmt::format("\n{} -a {} -d {}\n", atStart, command.name, fishWord(command.summary));
    // By its position, since a command's name may also be a value, as in `export --format trace`.
    text += fishOptions(
        fmt::format("{} -n 'contains -- {} (commandline -opc)[2]'", complete, command.name),
        command);
  }
  return text;
}

}  // namespace aglens::manual
