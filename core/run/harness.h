#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "text/source_file.h"

// The Python package in resources/python/harness, which is built into aglens.

namespace aglens::run {

/// What follows the interpreter, to call the `main` of a module with the socket on `channel`.
std::vector<std::string> harnessArguments(std::string_view module, int channel);
/// The script that those arguments hold, which can import the modules.
std::string_view harnessBootstrapText();
/// The text of all modules, which the first message on the socket must bring.
std::string_view harnessText();
/// The cells of a notebook, once it is plain Python, as the harness takes them.
Json cellsAsJson(const SourceFile& plain);

}  // namespace aglens::run
