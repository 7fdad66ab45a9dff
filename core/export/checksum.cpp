#include "export/checksum.h"

#include <algorithm>
#include <array>
#include <fstream>

#include <fmt/core.h>

#include "export/module_preamble.h"

namespace aglens::exporting {
namespace {

constexpr std::string_view kChecksumKey = "x_aglens_checksum";
constexpr size_t kChecksumDigits = 16;
/// The length, the type and the CRC of a chunk with no data, such as the one that ends a PNG.
constexpr size_t kEmptyPngChunkBytes = 12;

constexpr uint64_t kEmptyHash = 0xCBF29CE484222325U;

/// FNV-1a.
uint64_t hashOn(uint64_t hash, std::string_view bytes) {
  for (const char byte : bytes) hash = (hash ^ static_cast<uint8_t>(byte)) * 0x100000001B3U;
  return hash;
}

std::string bigEndian(uint32_t number) {
  std::string bytes;
  for (const unsigned shift : {24U, 16U, 8U, 0U}) bytes += static_cast<char>(number >> shift);
  return bytes;
}

std::string pngTextChunk(std::string_view key, std::string_view text) {
  const std::string data = std::string(key).append(1, '\0').append(text);
  const std::string chunk = "tEXt" + data;
  uint32_t crc = ~0U;
  for (const char byte : chunk) {
    crc ^= static_cast<uint8_t>(byte);
    for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1U) ^ ((crc & 1U) != 0 ? 0xEDB88320U : 0U);
  }
  return bigEndian(data.size()) + chunk + bigEndian(~crc);
}

std::string checksumField(FileSyntax syntax, std::string_view digits) {
  switch (syntax) {
    case FileSyntax::Python: return fmt::format("# {}: {}\n", kChecksumKey, digits);
    case FileSyntax::Markup: return fmt::format("<!-- {}: {} -->\n", kChecksumKey, digits);
    case FileSyntax::Dot: return fmt::format("// {}: {}\n", kChecksumKey, digits);
    case FileSyntax::Json: return fmt::format(R"(,"{}":"{}")", kChecksumKey, digits);
    case FileSyntax::Png: return pngTextChunk(kChecksumKey, digits);
  }
  return {};
}

size_t offsetOfChecksum(std::string_view bytes, FileSyntax syntax) {
  if (syntax == FileSyntax::Json) return bytes.find_last_not_of('\n', bytes.rfind('}') - 1) + 1;
  const size_t ending = syntax == FileSyntax::Png ? kEmptyPngChunkBytes : 0;
  return bytes.size() - std::min(ending, bytes.size());
}

bool hasFormOfExport(std::string_view bytes) {
  struct Form {
    std::string_view opening;
    std::string_view sign;
  };
  constexpr auto kForms = std::to_array<Form>({
      {"", "# aglens left this function as written."},
      {"<!DOCTYPE html>", R"(<meta name="generator" content="aglens">)"},
      {"{\n \"format\": \"aglens-trace\"", ""},
      {R"({"version":3,)", R"("x_aglens_code":)"},
      {"<svg ", "stroke=\"#c8cdd8\"/>\n<g font-family=\"monospace\" font-size=\"14\">"},
      {"digraph flow {\n  graph [fontname=\"monospace\", fontsize=12, ranksep=0.25", ""},
  });
  return hasModulePreamble(bytes) || std::ranges::any_of(kForms, [&](const Form& form) {
           return bytes.starts_with(form.opening) &&
                  bytes.find(form.sign) != std::string_view::npos;
         });
}

}  // namespace

std::string checksumOf(std::string_view bytes) {
  return fmt::format("{:016x}", hashOn(kEmptyHash, bytes));
}

std::optional<std::string> checksumOfFile(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  std::string piece(size_t{1} << 16U, '\0');
  uint64_t hash = kEmptyHash;
  while (file.read(piece.data(), std::ssize(piece)).gcount() > 0)
    hash = hashOn(hash, std::string_view(piece).substr(0, file.gcount()));
  if (!file.eof()) return std::nullopt;
  return fmt::format("{:016x}", hash);
}

std::string withChecksum(std::string bytes, FileSyntax syntax) {
  bytes.insert(offsetOfChecksum(bytes, syntax), checksumField(syntax, checksumOf(bytes)));
  return bytes;
}

std::string withoutChecksum(std::string_view bytes) {
  using enum FileSyntax;
  const size_t key = bytes.rfind(kChecksumKey);
  const size_t begin = key == std::string_view::npos
                           ? key
                           : bytes.find_first_of("0123456789abcdef", key + kChecksumKey.size());
  if (begin == std::string_view::npos) return std::string(bytes);
  const std::string_view digits = bytes.substr(begin, kChecksumDigits);
  for (const FileSyntax syntax : {Python, Markup, Dot, Json, Png}) {
    const std::string field = checksumField(syntax, digits);
    const size_t offset = bytes.rfind(field);
    if (offset == std::string_view::npos) continue;
    std::string rest = std::string(bytes).erase(offset, field.size());
    if (checksumOf(rest) == digits) return rest;
  }
  return std::string(bytes);
}

Authorship authorshipOf(std::string_view bytes) {
  if (bytes.find(kChecksumKey) != std::string_view::npos) {
    return withoutChecksum(bytes) != bytes ? Authorship::Export : Authorship::EditedExport;
  }
  return hasFormOfExport(bytes) ? Authorship::UncheckedExport : Authorship::Unknown;
}

}  // namespace aglens::exporting
