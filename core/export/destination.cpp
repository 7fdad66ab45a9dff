#include "export/destination.h"

#include <filesystem>
#include <fstream>

#include <fmt/core.h>

#include "support/disk_state.h"
#include "support/files.h"
#include "text/words.h"

namespace aglens::exporting {
namespace {

namespace fs = std::filesystem;

constexpr uintmax_t kMaxExportBytes = uintmax_t{1} << 30U;

std::string describeLoss(Authorship authorship, size_t others) {
  std::string text = authorship == Authorship::EditedExport
                         ? "this file has been changed since it was exported"
                         : "aglens cannot tell that it exported this file";
  text += ", so replacing it could lose your work";
  if (others != 0)
    text += "; the same goes for " + text::counted(others, "other file") + " in that folder";
  return text;
}

std::string unusedBackupName(const std::string& path) {
  std::error_code missing;
  std::string name = path + ".bak";
  for (int number = 2; fs::exists(fs::symlink_status(name, missing)); ++number) {
    name = fmt::format("{}.bak{}", path, number);
  }
  return name;
}

}  // namespace

WouldLoseWork::WouldLoseWork(const std::string& path, Authorship authorship, size_t others)
    : InputError({describeLoss(authorship, others), path}) {}

namespace {

/// Throws unless the file may be replaced. Says whether a copy of it must then be kept.
bool needsBackup(const Destination& destination, std::string_view bytes) {
  const std::string& path = destination.path;
  refuseToReplaceInput(path, destination.input);
  std::error_code error;
  if (destination.replace != Replace::Exports || !fs::is_regular_file(path, error)) return false;
  const std::optional<std::string> old = bytesOnDisk(path);
  if (!old) throw WouldLoseWork(path, Authorship::Unknown);
  const bool holdsNothingMore = old->empty() || *old == withoutChecksum(bytes);
  const Authorship authorship = holdsNothingMore ? Authorship::Export : authorshipOf(*old);
  if (authorship != Authorship::Export && authorship != Authorship::UncheckedExport)
    throw WouldLoseWork(path, authorship);
  return authorship == Authorship::UncheckedExport;
}

}  // namespace

std::optional<Diagnostic> writeExport(const Destination& destination, std::string_view bytes) {
  const std::string& path = destination.path;
  std::optional<Diagnostic> note;
  if (needsBackup(destination, bytes)) {
    const std::string backup = unusedBackupName(path);
    if (std::error_code error; !fs::copy_file(path, backup, error)) {
      throw InputError({"cannot write: " + error.message(), backup});
    }
    note = {fmt::format("the export that was here has no checksum to show whether it was edited, "
                        "so it is kept as {}",
                        baseName(backup)),
            path};
  }
  support::writeFileAtomically(path, bytes);
  return note;
}

std::vector<Diagnostic> writeExportAndMap(const Destination& destination, std::string_view bytes,
                                          std::string_view map) {
  Destination beside = destination;
  beside.path += kMapSuffix;
  needsBackup(destination, bytes);
  if (std::error_code error; fs::is_directory(destination.path, error))
    throw InputError({"cannot write: it is a folder, not a file", destination.path});
  // The map holds the code too, so it is the one to find a full disk.
  std::vector<Diagnostic> notes;
  if (const std::optional<Diagnostic> note = writeExport(beside, map)) notes.push_back(*note);
  if (const std::optional<Diagnostic> note = writeExport(destination, bytes))
    notes.push_back(*note);
  return notes;
}

bool isTheInput(const std::string& path, const std::string& input) {
  return support::leadToOneFile(path, input == "-" ? "/dev/stdin" : input);
}

void refuseToReplaceInput(const std::string& path, const std::string& input) {
  if (isTheInput(path, input)) {
    throw InputError({"an export cannot replace its own input; choose another name", path});
  }
}

std::optional<std::string> bytesOnDisk(const std::string& path) {
  std::error_code error;
  const uintmax_t size = fs::file_size(path, error);
  if (error || size > kMaxExportBytes) return std::nullopt;
  std::string bytes(size, '\0');
  std::ifstream file(path, std::ios::binary);
  if (!file.read(bytes.data(), std::ssize(bytes))) return std::nullopt;
  return bytes;
}

std::string baseName(const std::string& path) {
  return path == "-" ? "stdin.py" : fs::path(path).filename().string();
}

}  // namespace aglens::exporting
