#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace aglens::cli {

/// In order of gravity, so that the status of many results is their maximum.
enum class Status { Success = 0, Negative = 1, BadInput = 2 };

struct Flag {
  /// As in "--function" or "-o,--output". Arguments are looked up by the last name.
  std::string names;
  /// What its value is called in the help; empty for a switch.
  std::string value;
  std::string help;
  bool repeatable = false;
  bool required = false;
};

/// What the user gave to a command.
struct Arguments {
  std::vector<std::string> operands;
  std::map<std::string, std::vector<std::string>, std::less<>> flags;

  [[nodiscard]] bool has(std::string_view flag) const { return flags.contains(flag); }
  [[nodiscard]] std::vector<std::string> values(std::string_view flag) const;
  [[nodiscard]] std::optional<std::string> value(std::string_view flag) const;
  /// Throws InputError unless the value is a whole number of at least `least`.
  [[nodiscard]] std::optional<int> number(std::string_view flag, int least) const;
};

/// A command as data, so that only main.cpp needs the argument parser. `run` may throw InputError.
struct Command {
  std::string name;
  std::string summary;
  /// As in "FILE", or "FILE..." for one or more.
  std::string operand;
  std::string operandHelp;
  std::vector<Flag> flags;
  Status (*run)(const Arguments&) = nullptr;
};

/// Every command, in the order of the help.
std::vector<Command> commands();

}  // namespace aglens::cli
