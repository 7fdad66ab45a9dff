#include <fmt/core.h>

#include "app/manual/formats.h"

namespace aglens::manual {
namespace {

std::string roffText(std::string_view text) {
  std::string escaped = replaceAll(replaceAll(text, "\\", "\\e"), "-", "\\-");
  escaped = replaceAll(escaped, "'", "\\(aq");
  // The help puts `code` between backticks.
  std::string marked;
  bool isCode = false;
  for (const std::string_view part : text::split(escaped, '`')) {
    marked += isCode ? fmt::format("\\fB{}\\fR", part) : part;
    isCode = !isCode;
  }
  return marked.starts_with('.') ? "\\&" + marked : marked;
}

std::string roffOption(const std::string& names, const std::string& value) {
  const std::string bold = fmt::format("\\fB{}\\fR", roffText(names));
  return value.empty() ? bold : fmt::format("{} \\fI{}\\fR", bold, roffText(value));
}

std::string roffOperand(const usage::Operand& operand) {
  return fmt::format("\\fI{}\\fR{}", roffText(operand.value.name), operand.repeatable ? "..." : "");
}

std::string roffEntry(const std::string& term, std::string_view help) {
  return fmt::format(".TP\n{}\n{}\n", term, roffText(help));
}

std::string roffEntries(const Usage& usage) {
  std::string text;
  if (!usage.operand.value.name.empty()) {
    text += roffEntry(roffOperand(usage.operand), usage.operand.help + ".");
  }
  for (const Flag& flag : usage.flags) {
    text += roffEntry(roffOption(joined(flag.names, ", "), flag.value.name), flag.fullHelp());
  }
  return text;
}

std::string roffCommand(const Usage& program, const Usage& command) {
  std::string synopsis =
      roffOption(program.name + " " + command.name, "") + " " + roffOperand(command.operand);
  for (const Flag& flag : command.flags) {
    if (flag.required) synopsis += " " + roffOption(flag.names.front(), flag.value.name);
  }
  return fmt::format(".SS {}\n{} [\\fIOPTION\\fR]...\n.PP\n{}.\n{}", command.name, synopsis,
                     roffText(command.summary), roffEntries(command));
}

}  // namespace

std::string manPage(const Program& program, std::string_view outline) {
  std::string text = ".SH OPTIONS\n" + roffEntries(program.usage);
  if (!program.commands.empty()) text += ".SH COMMANDS\n";
  for (const Usage& command : program.commands) text += roffCommand(program.usage, command);
  return replaceAll(outline, "%USAGE%\n", text);
}

}  // namespace aglens::manual
