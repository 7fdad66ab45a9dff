#pragma once

#include <chrono>
#include <functional>
#include <stop_token>
#include <string>
#include <vector>

#include "aglens/options.h"
#include "run/results.h"
#include "syntax/parsed_module.h"

namespace aglens::run {

class Interpreter;

using Seconds = std::chrono::duration<double>;
constexpr Seconds kDefaultTimeLimit{30};

struct Request {
  ModulePointer module;
  /// Python expressions, such as "f(tf.constant(3))".
  std::vector<std::string> calls;
  Options options;
  /// For loading the file, and for each call.
  Seconds timeLimit = kDefaultTimeLimit;
  /// Where the calls run; by default, where we do.
  std::string workingFolder;
  /// Told what is being done, on the comparison's thread.
  std::function<void(const std::string&)> progress;
};

/// Makes the calls as plain Python and converted and, if they differ, finds what is to blame.
/// Throws InputError if the file cannot be loaded or a call cannot be made, and Stopped.
Comparison compare(Interpreter& interpreter, const Request& request,
                   const std::stop_token& stop = {});

}  // namespace aglens::run
