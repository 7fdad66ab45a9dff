#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "text/notebook.h"

namespace aglens {

/// The code cells of a Python notebook in format 4. Throws StorageFault.
std::vector<Notebook::Cell> readCodeCells(const std::string& json);

/// `text` as a JSON string, with only the escapes that JSON requires.
std::string jsonString(std::string_view text);

}  // namespace aglens
