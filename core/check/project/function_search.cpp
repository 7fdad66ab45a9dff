#include "check/project/function_search.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "check/project/python_files.h"
#include "support/files.h"
#include "syntax/parsed_module.h"
#include "text/near_names.h"

namespace aglens::check {
namespace {

constexpr size_t kMostFilesListed = 5;

bool hasFunction(const syntax::ParsedModule& module, const std::string& name) {
  try {
    static_cast<void>(module.function(name));
    return true;
  } catch (const InputError&) {
    return false;
  }
}

std::string listFiles(const std::vector<std::string>& files) {
  const size_t listed = std::min(files.size(), kMostFilesListed);
  return fmt::format(
      "{}{}", fmt::join(files.begin(), files.begin() + listed, ", "),
      listed < files.size() ? fmt::format(" and {} more", files.size() - listed) : "");
}

}  // namespace

std::string fileWithFunction(const std::string& folder, const std::string& name) {
  std::vector<std::string> found;
  std::vector<std::string> unreadable;
  std::vector<std::string> known;
  for (const ListedFile& file : pythonFilesAt({folder})) {
    const std::string& path = file.path;
    try {
      const syntax::ModulePointer module =
          syntax::ParsedModule::parseEdited(support::readSource(path));
      if (hasFunction(*module, name)) found.push_back(path);
      if (!module->skipped().empty()) unreadable.push_back(path);
      for (const syntax::FunctionEntry& function : module->functions())
        known.push_back(function.name);
    } catch (const text::NotPython&) {
      continue;
    } catch (const std::exception&) {
      unreadable.push_back(path);
    }
  }
  if (found.size() == 1) return found.front();
  if (!found.empty()) {
    throw InputError(
        {fmt::format(
             "{} files have a function named '{}'; give one of them instead of the folder: {}",
             found.size(), name, listFiles(found)),
         folder});
  }
  std::ranges::sort(known);
  known.erase(std::unique(known.begin(), known.end()), known.end());
  std::string message = text::unknownName("function", name, known);
  if (!unreadable.empty())
    message += fmt::format(" (could not read all of {})", listFiles(unreadable));
  throw InputError({message, folder});
}

}  // namespace aglens::check
