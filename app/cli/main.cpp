#include <cerrno>
#include <cstdio>
#include <cstring>

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <malloc.h>

#include "app/cli/command.h"
#include "app/cli/conversion_flags.h"
#include "app/cli/terminal.h"
#include "app/usage/cli_usage.h"
#include "support/deep_stack.h"
#include "syntax/version_table.h"
#include "text/diagnostic.h"
#include "text/near_names.h"

namespace aglens::cli {
namespace {

Status perform(usage::CommandId command, const Arguments& arguments) {
  switch (command) {
    case usage::CommandId::List: return runList(arguments);
    case usage::CommandId::Convert: return runConvert(arguments);
    case usage::CommandId::Dump: return runDump(arguments);
    case usage::CommandId::Trace: return runTrace(arguments);
    case usage::CommandId::Export: return runExport(arguments);
    case usage::CommandId::Run: return runComparison(arguments);
    case usage::CommandId::Traceback: return runTraceback(arguments);
    case usage::CommandId::Check: return runCheck(arguments);
    case usage::CommandId::Record: return runRecord(arguments);
    case usage::CommandId::Report: return runReport(arguments);
    case usage::CommandId::Graph: return runGraph(arguments);
    case usage::CommandId::Replay: return runReplay(arguments);
    case usage::CommandId::Ops: return runOps(arguments);
    case usage::CommandId::Lesson: return runLesson(arguments);
  }
  return Status::BadInput;
}

void declare(CLI::App& parser, const usage::Flag& flag, Arguments& arguments) {
  const std::string names = fmt::to_string(fmt::join(flag.names, ","));
  const std::string key = flag.names.back();
  if (key == "--help") {
    parser.set_help_flag(names, flag.fullHelp());
  } else if (key == "--version") {
    parser.set_version_flag(
        names, "aglens-cli " AGLENS_VERSION " (AutoGraph as in TensorFlow 2.19)", flag.fullHelp());
  } else if (flag.takesValue()) {
    const auto store = [&arguments, key](const CLI::results_t& values) {
      arguments.flags[key] = values;
      return true;
    };
    CLI::Option* option = parser.add_option(names, store, flag.fullHelp());
    option->type_name(flag.value.name)->required(flag.required);
    if (flag.repeatable) option->take_all();
  } else {
    parser.add_flag_callback(
        names, [&arguments, key] { arguments.flags[key]; }, flag.fullHelp());
  }
}

void declare(CLI::App& program, const usage::Usage& command, Arguments& arguments) {
  CLI::App* parser = program.add_subcommand(command.name, command.summary + ".");
  const usage::Operand& operand = command.operand;
  CLI::Option* operands =
      parser->add_option(operand.value.name, arguments.operands, operand.help + ".");
  operands->required(!operand.takesRest)->type_name("");
  if (!operand.repeatable) operands->expected(1)->allow_extra_args(false);
  for (const usage::Flag& flag : command.flags) declare(*parser, flag, arguments);
}

/// The index of the first word that belongs to the user's program, or of the "--" before it.
int startOfRest(const usage::Usage& command, int argc, char** argv) {
  int index = 2;
  for (; index < argc; ++index) {
    const std::string word = argv[index];
    if (word == "--" || word == "-m" || !word.starts_with('-')) break;
    const bool takesValue = std::ranges::any_of(command.flags, [&](const usage::Flag& flag) {
      return flag.takesValue() && std::ranges::count(flag.names, word) != 0;
    });
    index += takesValue ? 1 : 0;
  }
  return std::min(index, argc);
}

Status runProgram(int argc, char** argv) {
  const usage::Usage own = usage::cli();
  CLI::App program(own.summary + ".", own.name);
  program.footer(
      "Exit status: 0 for success; 1 if a function is refused, `check` or `report` warns or `run` "
      "finds a "
      "difference; 2 for bad input or usage. `record` exits as the program does.");
  program.require_subcommand(1);
  Arguments arguments;
  for (const usage::Flag& flag : own.flags) declare(program, flag, arguments);
  const std::vector<usage::Command> commands = usage::cliCommands();
  std::vector<std::string> names;
  for (const usage::Command& command : commands) {
    declare(program, command.usage, arguments);
    names.push_back(command.usage.name);
  }
  if (argc > 1 && argv[1][0] != '-' && std::ranges::count(names, argv[1]) == 0) {
    throw InputError({text::unknownName("command", argv[1], names)});
  }
  int ownCount = argc;
  for (const usage::Command& command : commands) {
    if (command.usage.operand.takesRest && argc > 1 && argv[1] == command.usage.name)
      ownCount = startOfRest(command.usage, argc, argv);
  }
  try {
    program.parse(ownCount, argv);
  } catch (const CLI::Success& request) {
    program.exit(request);
    return Status::Success;
  } catch (const CLI::ParseError& error) {
    throw InputError({fmt::format("{} (see --help)", error.what())});
  }
  if (ownCount < argc)
    arguments.operands.assign(argv + ownCount + (argv[ownCount] == std::string_view("--") ? 1 : 0),
                              argv + argc);
  const auto chosen = std::ranges::find(names, program.get_subcommands().front()->get_name());
  for (const std::string& note : syntax::notesOnVersions(conversionOptions(arguments).versions))
    printError(fmt::format("aglens: note: {}\n", note));
  const Status status = perform(commands[chosen - names.begin()].id, arguments);
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    throw InputError({fmt::format("cannot write the results: {}", std::strerror(errno))});
  }
  return status;
}

/// Otherwise glibc gives back the memory of each file's trees, and faults it in again for the next.
void keepFreedMemory() {
#ifdef __GLIBC__
  constexpr int kKeptBytes = 16 << 20;
  mallopt(M_TOP_PAD, kKeptBytes);
  mallopt(M_MMAP_THRESHOLD, kKeptBytes);
#endif
}

}  // namespace
}  // namespace aglens::cli

int main(int argc, char** argv) {
  using aglens::cli::Status;
  aglens::cli::keepFreedMemory();
  Status status = Status::BadInput;
  try {
    aglens::support::withDeepStack([&] { status = aglens::cli::runProgram(argc, argv); });
  } catch (const aglens::InputError& error) {
    aglens::cli::printError(fmt::format("{}\n", error.what()));
  } catch (const std::exception& error) {
    aglens::cli::printError(fmt::format("aglens: error: {}\n", error.what()));
  }
  return static_cast<int>(status);
}
