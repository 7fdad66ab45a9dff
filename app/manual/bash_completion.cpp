#include <fmt/core.h>

#include "app/manual/formats.h"

namespace aglens::manual {
namespace {

// With `-o default`, bash offers files whenever the function offers nothing.
constexpr std::string_view kBashScript = R"bash({function}() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} option=${{COMP_WORDS[COMP_CWORD - 1]}}
  local words= suffixes= suffix
  # Bash splits --option=value into three words.
  if [[ $word == = ]]; then
    word=
  elif [[ $option == = ]]; then
    option=${{COMP_WORDS[COMP_CWORD - 2]}}
  fi
{body}  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
  for suffix in $suffixes; do
    compopt -o filenames -o plusdirs 2>/dev/null
    mapfile -t -O "${{#COMPREPLY[@]}}" COMPREPLY < <(compgen -f -X "!*$suffix" -- "$word")
  done
}}
complete -o default -F {function} {program}
)bash";

std::vector<std::string> optionNames(const Usage& usage) {
  std::vector<std::string> names;
  for (const Flag& flag : usage.flags) {
    names.insert(names.end(), flag.names.begin(), flag.names.end());
  }
  return names;
}

std::string bashOffer(const std::vector<std::string>& words) {
  return fmt::format("compopt +o default 2>/dev/null; words='{}'", joined(words, " "));
}

std::string bashValue(const Value& value) {
  if (!value.isPath) return bashOffer(value.choices);
  return fmt::format("suffixes='{}'", joined(value.suffixes, " "));
}

std::string bashOptions(const Usage& usage) {
  std::string text = "  case $option in\n";
  for (const Flag& flag : usage.flags) {
    if (!flag.takesValue()) continue;
    text += fmt::format("    {}) {} ;;\n", joined(flag.names, "|"), bashValue(flag.value));
  }
  return text +
         fmt::format("    *) if [[ $word == -* ]]; then words='{}'; else {}; fi ;;\n  esac\n",
                     joined(optionNames(usage), " "), bashValue(usage.operand.value));
}

std::string bashCommands(const Program& program) {
  std::vector<std::string> firstWords = optionNames(program.usage);
  std::string text;
  for (const Usage& command : program.commands) {
    firstWords.push_back(command.name);
    text += fmt::format("  elif [[ ${{COMP_WORDS[1]}} == {} ]]; then\n{}", command.name,
                        bashOptions(command));
  }
  return fmt::format("  if ((COMP_CWORD == 1)); then\n    {}\n{}  fi\n", bashOffer(firstWords),
                     text);
}

}  // namespace

std::string bashCompletion(const Program& program) {
  const std::string& name = program.usage.name;
  const std::string body =
      program.commands.empty() ? bashOptions(program.usage) : bashCommands(program);
  return fmt::format(kBashScript, fmt::arg("function", "_" + replaceAll(name, "-", "_")),
                     fmt::arg("body", body), fmt::arg("program", name));
}

}  // namespace aglens::manual
