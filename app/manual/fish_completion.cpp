#include <fmt/core.h>

#include "app/manual/formats.h"
#include "app/manual/words.h"

namespace aglens::manual {
namespace {

std::string fishWord(std::string_view text) {
  return "'" + replaceAll(replaceAll(text, "\\", "\\\\"), "'", "\\'") + "'";
}

std::string fishValue(const Option& option) {
  switch (option.takes) {
    case Takes::Nothing: return "";
    case Takes::Text: return " -x";
    case Takes::Choice: return " -x -a " + fishWord(join(option.choices, " "));
    case Takes::Path: return " -r -F";
  }
  return "";
}

std::string fishOptions(const std::string& lineStart, const Usage& usage) {
  std::string text;
  for (const Option& option : usage.options) {
    text += lineStart;
    for (const std::string& name : option.names) {
      text += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
    }
    text += fmt::format("{} -d {}\n", fishValue(option), fishWord(option.help));
  }
  return text;
}

}  // namespace

std::string fishCompletion(const Program& program) {
  const std::string complete = "complete -c " + program.usage.name;
  if (program.commands.empty()) return fishOptions(complete, program.usage);
  const std::string atStart = complete + " -n __fish_use_subcommand -f";
  std::string text = fishOptions(atStart, program.usage);
  for (const Usage& command : program.commands) {
    text += fmt::format("\n{} -a {} -d {}\n", atStart, command.name, fishWord(command.summary));
    // By its place, since a command's name may also be a value, as in `export --format trace`.
    text += fishOptions(
        fmt::format("{} -n 'contains -- {} (commandline -opc)[2]'", complete, command.name),
        command);
  }
  return text;
}

}  // namespace aglens::manual
