#include "export/stage_folder.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <sstream>

#include <fmt/core.h>
#include <unistd.h>

#include "export/write_failure.h"
#include "support/files.h"
#include "support/temporary_folder.h"

namespace aglens::exporting {
namespace {

using FolderPath = std::filesystem::path;

constexpr std::string_view kListName = ".aglens-stages";
constexpr std::string_view kListHeading = "aglens stages 1";

/// The files of a folder that an export could have written, and which of them one did.
class FolderSurvey {
 public:
  explicit FolderSurvey(const FolderPath& folder) {
    if (!exists(folder)) return;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
      const std::string name = entry.path().filename();
      if (name != kListName && !isStageFileName(name)) continue;
      authorships_[name] = Authorship::Unknown;
      std::optional<std::string> bytes = bytesOnDisk(entry.path());
      if (bytes && !entry.is_symlink()) texts_[name] = std::move(*bytes);
    }
    followDiffs();
    readList();
  }

  [[nodiscard]] const std::map<std::string, Authorship>& authorships() const {
    return authorships_;
  }

  /// That of the file which `file` would replace. Where nothing would be lost, it is `Export`.
  [[nodiscard]] Authorship authorshipUnder(const NamedFile& file) const {
    const auto old = texts_.find(file.name);
    if (old != texts_.end() && (old->second.empty() || old->second == file.text)) {
      return Authorship::Export;
    }
    const auto found = authorships_.find(file.name);
    return found != authorships_.end() ? found->second : Authorship::Export;
  }

 private:
  /// The first release wrote no list, but a diff that fits the stages on both sides shows that all
  /// three are as they were written.
  void followDiffs() {
    for (const auto& [name, text] : texts_) {
      if (!name.ends_with(".py")) continue;
      const auto diff = texts_.find(name.substr(0, name.rfind('.')) + ".diff");
      const std::string numberBefore = fmt::format("{:02}_", std::stoi(name) - 1);
      for (const auto& [earlier, earlierText] : texts_) {
        if (diff != texts_.end() && earlier.starts_with(numberBefore) && earlier.ends_with(".py") &&
            diff->second == trace::unifiedDiff({earlier, earlierText}, {name, text})) {
          authorships_[earlier] = authorships_[name] = authorships_[diff->first] =
              Authorship::Export;
        }
      }
    }
  }

  void readList() {
    const auto list = texts_.find(std::string(kListName));
    if (list == texts_.end()) return;
    std::istringstream lines(list->second);
    if (std::string heading; !std::getline(lines, heading) || heading != kListHeading) return;
    authorships_[list->first] = Authorship::Export;
    for (std::string checksum, name; lines >> checksum >> name;) {
      if (const auto file = texts_.find(name); file != texts_.end()) {
        authorships_[name] =
            checksumOf(file->second) == checksum ? Authorship::Export : Authorship::EditedExport;
      }
    }
  }

  std::map<std::string, std::string> texts_;
  std::map<std::string, Authorship> authorships_;
};

NamedFile listOfChecksums(const std::vector<NamedFile>& files) {
  NamedFile list{std::string(kListName), fmt::format("{}\n", kListHeading)};
  for (const NamedFile& file : files) {
    list.text += fmt::format("{} {}\n", checksumOf(file.text), file.name);
  }
  return list;
}

void checkTargets(const Destination& destination, const std::vector<NamedFile>& files,
                  const FolderSurvey& survey) {
  std::vector<const NamedFile*> atRisk;
  for (const NamedFile& file : files) {
    const FolderPath target = FolderPath(destination.path) / file.name;
    refuseToReplaceInput(target, destination.input);
    if (is_directory(target)) failToWrite(target, "it is a folder, not a file");
    if (exists(target) && access(target.c_str(), W_OK) != 0) {
      failToWrite(target, std::generic_category().message(errno));
    }
    if (survey.authorshipUnder(file) != Authorship::Export) atRisk.push_back(&file);
  }
  if (destination.replace == Replace::Exports && !atRisk.empty()) {
    throw WouldLoseWork(FolderPath(destination.path) / atRisk.front()->name,
                        survey.authorshipUnder(*atRisk.front()), atRisk.size() - 1);
  }
}

void replaceTogether(const FolderPath& folder, const std::vector<NamedFile>& files) {
  const auto staging = support::TemporaryFolder::forStaging(folder);
  for (const NamedFile& file : files) {
    try {
      support::writeFileAtomically(staging.placeOf(file.name), file.text);
    } catch (const InputError& error) {
      throw InputError({error.diagnostic().message, folder / file.name});
    }
  }
  for (const NamedFile& file : files) {
    std::filesystem::rename(staging.placeOf(file.name), folder / file.name);
  }
}

std::vector<Diagnostic> removeEarlierFiles(const Destination& destination,
                                           const std::vector<NamedFile>& files,
                                           const FolderSurvey& survey) {
  std::vector<Diagnostic> kept;
  for (const auto& [name, authorship] : survey.authorships()) {
    const FolderPath path = FolderPath(destination.path) / name;
    if (std::ranges::count(files, name, &NamedFile::name) != 0 ||
        isTheInput(path, destination.input)) {
      continue;
    }
    if (authorship == Authorship::Export) {
      std::filesystem::remove(path);
    } else if (authorship == Authorship::EditedExport) {
      kept.push_back(
          {"this file is from an earlier export, and is kept because it has been edited", path});
    }
  }
  return kept;
}

}  // namespace

std::vector<Diagnostic> writeStageFolder(const Destination& destination,
                                         const std::vector<NamedFile>& files) {
  const FolderPath folder = destination.path;
  try {
    refuseToReplaceInput(folder, destination.input);
    if (exists(folder) && !is_directory(folder)) {
      failToWrite(folder, "it is a file, and this format needs a folder");
    }
    std::vector<NamedFile> all = files;
    all.push_back(listOfChecksums(files));
    const FolderSurvey survey(folder);
    checkTargets(destination, all, survey);
    create_directories(folder);
    replaceTogether(folder, all);
    return removeEarlierFiles(destination, all, survey);
  } catch (const std::filesystem::filesystem_error& error) {
    failToWrite(folder, error.code().message());
  }
}

}  // namespace aglens::exporting
