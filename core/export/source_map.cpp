#include "export/source_map.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include <nlohmann/json.hpp>

#include "export/destination.h"
#include "export/utf16.h"
#include "text/base64.h"
#include "text/escaping.h"
#include "text/json_line.h"

namespace aglens::exporting {
namespace {

/// Writes the `mappings` field, in which each number is relative to the one before it.
class MappingsWriter {
 public:
  explicit MappingsWriter(const SourceFile& source) : source_(source) {
    const std::string_view text = source.text();
    unitsBefore_.reserve(text.size() + 1);
    for (size_t at = 0; at < text.size(); ++at)
      unitsBefore_.push_back(unitsBefore_.back() + utf16Length(text.substr(at, 1)));
  }

  void endLine() {
    text_ += ';';
    column_ = 0;
  }

  void add(int column, uint32_t origin) {
    if (origin == MappedText::kNoOrigin && column == 0) return;
    if (!text_.empty() && !text_.ends_with(';')) text_ += ',';
    appendNumber(column - std::exchange(column_, column));
    if (origin == MappedText::kNoOrigin) return;
    const int line = source_.lines().lineOf(origin);
    const int sourceColumn = unitsBefore_[origin] - unitsBefore_[source_.lines().line(line).begin];
    appendNumber(0);  // There is one source.
    appendNumber(line - std::exchange(sourceLine_, line));
    appendNumber(sourceColumn - std::exchange(sourceColumn_, sourceColumn));
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  /// Base64 VLQ: the sign, then five bits to a digit from the lowest, with a sixth for "more".
  void appendNumber(int number) {
    unsigned bits = static_cast<unsigned>(std::abs(number)) << 1U | (number < 0 ? 1U : 0U);
    for (; bits >= 32; bits >>= 5U) text_ += text::kBase64Digits[(bits & 31U) | 32U];
    text_ += text::kBase64Digits[bits];
  }

  const SourceFile& source_;
  /// For each offset of the source, in UTF-16.
  std::vector<int> unitsBefore_{0};
  std::string text_;
  int column_ = 0;
  int sourceLine_ = 1;
  int sourceColumn_ = 0;
};

std::string mappingsOf(const MappedText& mapped, const SourceFile& source) {
  const std::string_view code = mapped.text();
  if (code.empty()) return {};
  const text::LineTable lines(code);
  MappingsWriter writer(source);
  auto anchor = mapped.anchors().begin();
  uint32_t first = 0;
  for (int number = 1; number <= lines.lineCount(); ++number) {
    Span rest = lines.line(number);
    // Indentation and blank lines go with the code that follows them.
    first = std::min(code.find_first_not_of(" \t\n", std::max(first, rest.begin)), code.size() - 1);
    if (number > 1) writer.endLine();
    writer.add(0, mapped.originAt(first));
    for (int column = 0; anchor != mapped.anchors().end() && anchor->offset < rest.end; ++anchor) {
      if (anchor->offset <= first) continue;
      column += utf16Length(Span{rest.begin, anchor->offset}.of(code));
      rest.begin = anchor->offset;
      writer.add(column, anchor->origin);
    }
  }
  return writer.text();
}

}  // namespace

std::string sourceMap(const MappedText& code, const SourceFile& source,
                      const std::string& generatedName, const std::string& url) {
  return text::jsonLine({{"version", 3},
                         {"file", generatedName},
                         {"sources", Json::array({url})},
                         {"sourcesContent", Json::array({source.text()})},
                         {"names", Json::array()},
                         {"mappings", mappingsOf(code, source)},
                         {"x_aglens_code", code.text()}});
}

std::string sourceMap(const trace::Trace& trace, int step, const SourceFile& source,
                      const std::string& generatedName, const std::string& url) {
  const trace::Frame frame = trace.frame(step);
  const auto originOf = [&](NodeId node) { return trace.lineage(node).origin; };
  return sourceMap(MappedText::ofPrinted(frame.text, frame.marks, originOf, 0), source,
                   generatedName, url);
}

std::string sourceUrl(const std::string& sourcePath, const std::string& mapPath) {
  using Path = std::filesystem::path;
  const std::string name = baseName(sourcePath);
  if (sourcePath == "-" || mapPath == "-" || mapPath.empty()) return text::percentEncodePath(name);
  std::error_code error;
  const Path from = absolute(Path(mapPath), error).parent_path();
  const Path to = absolute(Path(sourcePath), error).parent_path();
  Path way = to.lexically_normal().lexically_relative(from.lexically_normal());
  // Out of a folder that is a link, ".." does not lead where it seems to.
  if (!equivalent(from / way, to, error)) way = relative(to, from, error);
  return text::percentEncodePath((way / name).lexically_normal().generic_string());
}

}  // namespace aglens::exporting
