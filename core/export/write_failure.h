#pragma once

#include <filesystem>

#include "text/diagnostic.h"

namespace aglens::exporting {

[[noreturn]] inline void failToWrite(const std::filesystem::path& path, const std::string& cause) {
  throw InputError({"cannot write: " + cause, path});
}

}  // namespace aglens::exporting
