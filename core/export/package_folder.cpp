#include "export/package_folder.h"

#include <map>
#include <set>
#include <sstream>

#include <fmt/core.h>
#include <unistd.h>

#include "export/write_failure.h"
#include "support/files.h"
#include "support/temporary_folder.h"
#include "text/escaping.h"

namespace aglens::exporting {
namespace {

namespace fs = std::filesystem;
using EntryKind = PackageFile::Kind;

constexpr std::string_view kPackageListHeading = "aglens package 1";

std::string checksumOfLink(const std::string& target) {
  return checksumOf("link to " + target);
}

/// Nothing if there is neither a link nor a file that can be read.
std::optional<std::string> checksumAt(const fs::path& path) {
  if (fs::is_symlink(path)) return checksumOfLink(fs::read_symlink(path));
  return fs::is_regular_file(path) ? checksumOfFile(path) : std::nullopt;
}

std::string listedName(const fs::path& name) {
  return text::percentEncodePath(name.string());
}

class PackageWriter {
 public:
  PackageWriter(const Destination& destination, const std::vector<PackageFile>& files)
      : destination_(destination), folder_(destination.path), files_(files) {}

  std::vector<Diagnostic> run() {
    if (fs::exists(folder_) && !fs::is_directory(folder_))
      failToWrite(folder_, "it is a file, and a package needs a folder");
    readList();
    for (const PackageFile& file : files_) check(file);
    if (destination_.replace == Replace::Exports && !atRisk_.empty())
      throw WouldLoseWork(atRisk_.front().first, atRisk_.front().second, atRisk_.size() - 1);
    const bool isNew = fs::create_directories(folder_);
    try {
      if (isNew) copyPermissionsOfFolder(destination_.input, folder_);
      replaceAll();
    } catch (...) {
      if (std::error_code notEmpty; isNew) fs::remove(folder_, notEmpty);
      throw;
    }
    if (!earlier_.empty()) removeEarlierFiles({});
    return kept_;
  }

 private:
  void readList() {
    const fs::path path = folder_ / kPackageListName;
    if (!fs::exists(fs::symlink_status(path))) return;
    requireReplaceable(path);
    std::istringstream lines(bytesOnDisk(path).value_or(""));
    if (std::string heading; !std::getline(lines, heading) || heading != kPackageListHeading) {
      atRisk_.emplace_back(path, Authorship::Unknown);
      return;
    }
    for (std::string checksum, name; lines >> checksum >> name;) earlier_[name] = checksum;
  }

  /// The owner must be able to write the files, and to export again.
  static void copyPermissionsOfFolder(const fs::path& original, const fs::path& copy) {
    fs::permissions(copy, fs::status(original).permissions() | fs::perms::owner_all);
  }

  static void requireReplaceable(const fs::path& target) {
    if (fs::is_directory(fs::symlink_status(target)))
      failToWrite(target, "it is a folder, not a file");
  }

  void check(const PackageFile& file) {
    const fs::path target = folder_ / file.name;
    const fs::file_status status = fs::symlink_status(target);
    if (file.kind == EntryKind::Folder) {
      folders_.insert(file.name);
      // Through a link, the files would go somewhere else: perhaps into the input.
      if (fs::exists(status) && !fs::is_directory(status))
        failToWrite(target, "the export needs a folder here");
      if (fs::exists(status) && access(target.c_str(), W_OK) != 0)
        failToWrite(target, std::generic_category().message(errno));
      return;
    }
    const std::string name = listedName(file.name);
    const std::string checksum = newChecksum(file);
    list_ += fmt::format("{} {}\n", checksum, name);
    const auto listed = earlier_.extract(name);
    if (!fs::exists(status)) return;
    requireReplaceable(target);
    const std::optional<std::string> old = checksumAt(target);
    if (old == checksum && file.kind == EntryKind::Copied &&
        status.permissions() == fs::status(file.original).permissions())
      unchanged_.insert(&file);
    if (old == checksum || old == checksumOf("") || (listed && old == listed.mapped())) return;
    atRisk_.emplace_back(target, listed ? Authorship::EditedExport : Authorship::Unknown);
  }

  static std::string newChecksum(const PackageFile& file) {
    if (file.kind == EntryKind::Link) return checksumOfLink(file.text);
    if (file.kind == EntryKind::Written) return checksumOf(file.text);
    if (std::optional<std::string> checksum = checksumOfFile(file.original)) return *checksum;
    throw InputError({"cannot read: " + std::generic_category().message(errno), file.original});
  }

  void stage(const PackageFile& file, const fs::path& place) const {
    try {
      if (file.kind == EntryKind::Link) return fs::create_symlink(file.text, place);
      if (file.kind == EntryKind::Copied) fs::copy_file(file.original, place);
      if (file.kind == EntryKind::Written) support::writeFileAtomically(place, file.text);
      if (!file.original.empty()) fs::permissions(place, fs::status(file.original).permissions());
    } catch (const InputError& error) {
      throw InputError({error.diagnostic().message, folder_ / file.name});
    } catch (const fs::filesystem_error& error) {
      failToWrite(folder_ / file.name, error.code().message());
    }
  }

  void replaceAll() const {
    const PackageFile list{EntryKind::Written, kPackageListName, {}, list_};
    std::vector<const PackageFile*> changed;
    for (const PackageFile& file : files_) {
      if (file.kind != EntryKind::Folder && !unchanged_.contains(&file)) changed.push_back(&file);
    }
    changed.push_back(&list);
    const auto staging = support::TemporaryFolder::forStaging(folder_);
    for (size_t index = 0; index < changed.size(); ++index)
      stage(*changed[index], staging.placeOf(std::to_string(index)));
    for (const PackageFile& file : files_) {
      if (file.kind == EntryKind::Folder && fs::create_directory(folder_ / file.name))
        copyPermissionsOfFolder(file.original, folder_ / file.name);
    }
    for (size_t index = 0; index < changed.size(); ++index)
      fs::rename(staging.placeOf(std::to_string(index)), folder_ / changed[index]->name);
  }

  /// It goes by what the folder holds, so no name in the list can lead out of it. It says whether
  /// it removed any.
  bool removeEarlierFiles(const fs::path& inner) {
    bool removed = false;
    std::error_code unreadable;
    const std::vector<fs::directory_entry> entries(
        fs::directory_iterator(folder_ / inner, unreadable), {});
    for (const fs::directory_entry& entry : entries) {
      const fs::path name = inner / entry.path().filename();
      if (!entry.is_symlink() && entry.is_directory() && removeEarlierFiles(name)) {
        removed = true;
        // Python would still import an empty folder, in place of a package that is installed.
        if (std::error_code notEmpty; !folders_.contains(name)) fs::remove(entry.path(), notEmpty);
      }
      const auto listed = earlier_.find(listedName(name));
      if (listed == earlier_.end()) continue;
      if (checksumAt(entry.path()) == listed->second) {
        removed = fs::remove(entry.path()) || removed;
      } else {
        kept_.push_back(
            {"this file is from an earlier export, and is kept because it has been edited",
             entry.path()});
      }
    }
    return removed;
  }

  const Destination& destination_;
  fs::path folder_;
  const std::vector<PackageFile>& files_;
  /// The checksums of the last export's files, by name. Those of this one are taken out.
  std::map<std::string, std::string> earlier_;
  std::string list_ = fmt::format("{}\n", kPackageListHeading);
  std::vector<std::pair<fs::path, Authorship>> atRisk_;
  /// Copies that are there already, and may be large.
  std::set<const PackageFile*> unchanged_;
  std::set<fs::path> folders_;
  std::vector<Diagnostic> kept_;
};

}  // namespace

std::vector<Diagnostic> writePackageFolder(const Destination& destination,
                                           const std::vector<PackageFile>& files) {
  try {
    return PackageWriter(destination, files).run();
  } catch (const fs::filesystem_error& error) {
    failToWrite(destination.path, error.code().message());
  }
}

}  // namespace aglens::exporting
