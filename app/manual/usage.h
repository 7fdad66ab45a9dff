#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace aglens::manual {

/// What a shell can offer after an option.
enum class Takes : uint8_t { Nothing, Text, Choice, Path };

struct Option {
  /// As in {"-o", "--output"}.
  std::vector<std::string> names;
  std::string value;
  std::string help;
  bool repeatable = false;
  bool required = false;
  Takes takes = Takes::Nothing;
  std::vector<std::string> choices;
};

/// How to call a program, or one of its commands.
struct Usage {
  std::string name;
  std::string summary;
  /// As in "FILE" or "FILE..."; empty if there are commands.
  std::string operand;
  std::string operandHelp;
  std::vector<Option> options;
};

struct Program {
  Usage usage;
  std::vector<Usage> commands;
};

/// aglens-cli, from its table of commands.
Program describeCommandLine();

/// The window, from what `aglens --help` prints. Throws InputError if that has no options.
Program describeWindow(std::string_view help);

}  // namespace aglens::manual
