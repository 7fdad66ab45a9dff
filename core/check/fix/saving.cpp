#include "check/fix/saving.h"

#include <filesystem>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "support/disk_state.h"
#include "support/files.h"
#include "trace/line_diff.h"
#include "trace/unified_diff.h"

namespace aglens::check {
namespace {

/// Each with its own line end, of any kind.
std::vector<std::string_view> storedLines(std::string_view bytes) {
  std::vector<std::string_view> lines;
  while (!bytes.empty()) {
    size_t last = std::min(bytes.find_first_of("\r\n"), bytes.size() - 1);
    if (bytes.substr(last).starts_with("\r\n")) ++last;
    lines.push_back(bytes.substr(0, last + 1));
    bytes.remove_prefix(last + 1);
  }
  return lines;
}

/// `toBytes` gives every line the commonest line end. Here the unchanged lines keep their own.
std::string bytesWithFixes(const FixedFile& file) {
  std::string bytes = file.after->toBytes();
  if (file.after->isNotebook()) return bytes;
  const std::string oldBytes = file.before->toBytes();
  const std::vector<std::string_view> oldText = storedLines(file.before->text());
  const std::vector<std::string_view> newText = storedLines(file.after->text());
  const std::vector<std::string_view> oldLines = storedLines(oldBytes);
  std::vector<std::string_view> lines = storedLines(bytes);
  if (oldLines.size() != oldText.size() || lines.size() != newText.size()) return bytes;
  for (const trace::LinePair kept : trace::commonLines(oldText, newText)) {
    // The first line may have a byte order mark.
    if ((kept.left == 1) == (kept.right == 1)) lines[kept.right - 1] = oldLines[kept.left - 1];
  }
  return fmt::to_string(fmt::join(lines, ""));
}

}  // namespace

bool namesStream(const std::string& path) {
  std::error_code ignored;
  return path == "-" || path.starts_with("/dev/std") || path.starts_with("/dev/fd/") ||
         std::filesystem::is_other(path, ignored);
}

void saveFixes(const FixedFile& file) {
  if (namesStream(file.path)) throw InputError({"cannot write fixes to a stream", file.path});
  const std::string bytes = bytesWithFixes(file);
  const support::DiskState disk = support::DiskState::at(file.path);
  // The same file may have been fixed already, through a link.
  if (disk.holds(bytes)) return;
  if (!disk.holds(file.before->toBytes())) {
    throw InputError(
        {"the file changed while it was being checked, so its fixes were not written", file.path});
  }
  support::writeFileAtomically(file.path, bytes);
}

std::string diffOfFixes(const FixedFile& file) {
  if (!file.isChanged()) return {};
  if (!file.after->isNotebook()) {
    // `patch` ends a name at its first space, unless a tab follows the name.
    const std::string name = file.path + (file.path.find(' ') == std::string::npos ? "" : "\t");
    return trace::unifiedDiff({name, file.before->toBytes()}, {name, bytesWithFixes(file)});
  }
  std::string diff;
  for (size_t i = 0; i < file.after->cells().size(); ++i) {
    const auto cellOf = [&](const SourceFile& source) {
      const text::Cell& cell = source.cells().at(i);
      return trace::NamedText{fmt::format("{}:cell {}", file.path, cell.number),
                              text::storedCode(cell.code.of(source.text())) + '\n'};
    };
    diff += trace::unifiedDiff(cellOf(*file.before), cellOf(*file.after));
  }
  return diff;
}

}  // namespace aglens::check
