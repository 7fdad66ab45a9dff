#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace aglens::cli {

/// In order of severity, so that the status of many results is their maximum. `record` gives
/// that of the program instead.
enum class Status { Success = 0, Negative = 1, BadInput = 2 };

/// What the user gave to a command. A flag goes by the last of its names.
struct Arguments {
  std::vector<std::string> operands;
  std::map<std::string, std::vector<std::string>, std::less<>> flags;

  [[nodiscard]] bool has(std::string_view flag) const { return flags.contains(flag); }
  [[nodiscard]] std::vector<std::string> values(std::string_view flag) const;
  [[nodiscard]] std::optional<std::string> value(std::string_view flag) const;
  /// Throws InputError unless the value is a whole number of at least `least`.
  [[nodiscard]] std::optional<int> number(std::string_view flag, int least) const;
  /// Throws InputError if both flags are given.
  void refuseBoth(std::string_view first, std::string_view second) const;
};

// The commands, which app/usage describes. Each may throw InputError.
Status runList(const Arguments& arguments);
Status runConvert(const Arguments& arguments);
Status runDump(const Arguments& arguments);
Status runTrace(const Arguments& arguments);
Status runExport(const Arguments& arguments);
Status runComparison(const Arguments& arguments);
Status runTraceback(const Arguments& arguments);
Status runCheck(const Arguments& arguments);
Status runRecord(const Arguments& arguments);
Status runReport(const Arguments& arguments);
Status runGraph(const Arguments& arguments);
Status runReplay(const Arguments& arguments);
Status runOps(const Arguments& arguments);
Status runLesson(const Arguments& arguments);

}  // namespace aglens::cli
