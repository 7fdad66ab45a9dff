#include "text/encoding.h"

#include <algorithm>
#include <array>
#include <optional>

#include <fmt/core.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include "text/line_table.h"
#include "text/unicode.h"
#include "text/words.h"

namespace aglens::text {
namespace {

using namespace std::string_view_literals;

constexpr size_t kNowhere = std::string_view::npos;

Location locationAfter(std::string_view text) {
  return LineTable(text).locate(static_cast<uint32_t>(text.size()));
}

/// Text in UTF-16 or UTF-32 starts with their mark, or with letters between zeros.
std::string_view wideEncodingOf(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv)) return "UTF-32";
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) return "UTF-16";
  std::string shape(bytes.substr(0, 8));
  for (char& c : shape) c = c == '\0' ? '0' : (c >= ' ' || c == '\n' || c == '\r' ? 'a' : '?');
  if (shape == "a000a000" || shape == "000a000a") return "UTF-32";
  return shape == "a0a0a0a0" || shape == "0a0a0a0a" ? "UTF-16" : "";
}

void refuseOtherThanText(std::string_view bytes) {
  if (const std::string_view wide = wideEncodingOf(bytes); !wide.empty()) {
    throw StorageFault(
        fmt::format("the file is in {}, which Python does not read; save it as UTF-8", wide),
        {1, 1});
  }
  if (const size_t nul = bytes.find('\0'); nul != kNowhere) {
    throw StorageFault("the file holds a null byte, so it is binary data and not Python",
                       locationAfter(bytes.substr(0, nul)));
  }
}

std::string_view codingNameIn(std::string_view comment) {
  constexpr std::string_view kNameCharacters =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.";
  for (size_t at = comment.find("coding"); at != kNowhere; at = comment.find("coding", at + 1)) {
    std::string_view rest = comment.substr(at + "coding"sv.size());
    if (!rest.starts_with(':') && !rest.starts_with('=')) continue;
    rest.remove_prefix(std::min(rest.find_first_not_of(" \t", 1), rest.size()));
    rest = rest.substr(0, rest.find_first_not_of(kNameCharacters));
    if (!rest.empty()) return rest;
  }
  return {};
}

/// An encoding that a coding line names, other than UTF-8.
class Codec {
 public:
  static std::optional<Codec> declaredIn(std::string_view text) {
    const Span name = findCodingName(text);
    if (name.empty()) return std::nullopt;
    Codec codec(name.of(text), locationAfter(text.substr(0, name.begin)));
    if (ucnv_getType(codec.converter_.getAlias()) == UCNV_UTF8) return std::nullopt;
    return codec;
  }

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] Location location() const { return location_; }

  std::string decode(std::string_view bytes) {
    // No byte gives more than one character, or a letter with its accent.
    std::u16string units(bytes.size() * 2, u'\0');
    UChar* end = units.data();
    const char* from = bytes.data();
    UErrorCode status = U_ZERO_ERROR;
    ucnv_toUnicode(converter_.getAlias(), &end, units.data() + units.size(), &from,
                   bytes.data() + bytes.size(), nullptr, 1, &status);
    std::string text;
    icu::UnicodeString(units.data(), static_cast<int32_t>(end - units.data())).toUTF8String(text);
    if (U_FAILURE(status) != 0) {
      throw StorageFault(
          fmt::format("the bytes here are not valid {}, the encoding that the coding line names",
                      name_),
          locationAfter(text));
    }
    return text;
  }

  std::string encode(std::string_view text) {
    const auto units = icu::UnicodeString::fromUTF8(text);
    std::string bytes(
        UCNV_GET_MAX_BYTES_FOR_STRING(units.length(), ucnv_getMaxCharSize(converter_.getAlias())),
        '\0');
    char* end = bytes.data();
    const UChar* from = units.getBuffer();
    UErrorCode status = U_ZERO_ERROR;
    ucnv_fromUnicode(converter_.getAlias(), &end, bytes.data() + bytes.size(), &from,
                     from + units.length(), nullptr, 1, &status);
    if (U_FAILURE(status) != 0) {
      const int32_t at = units.moveIndex32(static_cast<int32_t>(from - units.getBuffer()), -1);
      std::string before;
      std::string character;
      units.tempSubString(0, at).toUTF8String(before);
      appendUtf8(character, static_cast<char32_t>(units.char32At(at)));
      throw StorageFault(fmt::format("cannot save '{}' in {}; remove it, or change the coding line "
                                     "to utf-8",
                                     character, name_),
                         locationAfter(before));
    }
    bytes.resize(end - bytes.data());
    return bytes;
  }

 private:
  Codec(std::string_view name, Location location) : name_(name), location_(location) {
    UErrorCode status = U_ZERO_ERROR;
    converter_.adoptInstead(ucnv_open(icuNameOf(name_).c_str(), &status));
    if (U_FAILURE(status) != 0) throw StorageFault("unknown encoding: " + name_, location);
    ucnv_setToUCallBack(converter_.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr,
                        &status);
    ucnv_setFromUCallBack(converter_.getAlias(), UCNV_FROM_U_CALLBACK_STOP, nullptr, nullptr,
                          nullptr, &status);
    if (ucnv_getMinCharSize(converter_.getAlias()) > 1) {
      throw StorageFault(fmt::format("Python does not read files in {}; use UTF-8", name_),
                         location);
    }
  }

  static std::string icuNameOf(std::string name) {
    // Names that ICU lacks, or takes for IBM's variants.
    static constexpr std::array<std::pair<std::string_view, std::string_view>, 10> kRenamed{
        {{"utf-8", "utf-8"},
         {"u8", "utf-8"},
         {"latin-1", "latin1"},
         {"latin", "latin1"},
         {"iso-8859-1", "latin1"},
         {"iso-latin-1", "latin1"},
         {"cp874", "windows-874"},
         {"cp949", "windows-949"},
         {"euc-kr", "windows-949"},
         {"cp950", "windows-950"}}};
    name = replaceAll(lowered(name), "_", "-");
    for (const auto& [python, icu] : kRenamed) {
      // Emacs adds the line ends, as in "utf-8-unix".
      if (name == python || name.starts_with(std::string(python) + '-')) return std::string(icu);
    }
    return name;
  }

  std::string name_;
  Location location_;
  icu::LocalUConverterPointer converter_;
};

}  // namespace

Span findCodingName(std::string_view text) {
  std::string_view rest = text;
  for (int number = 1; number <= 2; ++number) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    const size_t first = line.find_first_not_of(" \t\f");
    if (first != kNowhere && line[first] != '#') break;
    if (const std::string_view name = codingNameIn(line); !name.empty()) {
      const auto begin = static_cast<uint32_t>(name.data() - text.data());
      return {begin, begin + static_cast<uint32_t>(name.size())};
    }
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
  }
  return {};
}

std::string decodePython(std::string bytes, TextFormat& format) {
  refuseOtherThanText(bytes);
  format.byteOrderMark = bytes.starts_with(kByteOrderMark);
  if (format.byteOrderMark) bytes.erase(0, kByteOrderMark.size());
  format.lineEnd = unifyLineEnds(bytes);
  if (std::optional<Codec> codec = Codec::declaredIn(bytes)) {
    if (!format.byteOrderMark) return codec->decode(bytes);
    throw StorageFault(fmt::format("the coding line says {}, but the file starts with UTF-8's "
                                   "byte order mark",
                                   codec->name()),
                       codec->location());
  }
  if (const size_t bad = findInvalidUtf8(bytes); bad != kNowhere) {
    throw StorageFault(fmt::format("byte 0x{:02X} is not valid UTF-8; save the file as UTF-8, or "
                                   "name its encoding in a first line such as '# coding: cp1252'",
                                   static_cast<unsigned char>(bytes[bad])),
                       locationAfter(std::string_view(bytes).substr(0, bad)));
  }
  return bytes;
}

std::string encodePython(std::string_view text, TextFormat format) {
  if (std::optional<Codec> codec = Codec::declaredIn(text)) {
    return replaceAll(codec->encode(text), "\n", format.lineEnd);
  }
  return std::string(format.byteOrderMark ? kByteOrderMark : "") +
         replaceAll(text, "\n", format.lineEnd);
}

std::string_view unifyLineEnds(std::string& text) {
  static constexpr std::array<std::string_view, 3> kLineEnds{"\n", "\r\n", "\r"};
  if (text.find('\r') == kNowhere) return kLineEnds[0];
  std::array<size_t, kLineEnds.size()> counts{};
  size_t size = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    const bool pair = c == '\r' && text[at + 1] == '\n';
    if (pair) ++at;
    if (c == '\n' || c == '\r') ++counts[c == '\n' ? 0 : (pair ? 1 : 2)];
    text[size++] = c == '\r' ? '\n' : c;
  }
  text.resize(size);
  return kLineEnds[std::ranges::max_element(counts) - counts.begin()];
}

}  // namespace aglens::text
