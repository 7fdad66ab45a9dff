#include "text/unicode.h"

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

namespace aglens::text {

char32_t decodeUtf8(std::string_view text, size_t& at) {
  const auto lead = static_cast<unsigned char>(text[at++]);
  const auto size = static_cast<unsigned>(std::countl_one(lead));
  if (size < 2 || size > 4) return lead;
  char32_t character = lead & (0x7FU >> size);
  for (unsigned i = 1; i < size && at < text.size(); ++i) {
    character = character << 6U | (static_cast<unsigned char>(text[at++]) & 0x3FU);
  }
  return character;
}

void appendUtf8(std::string& text, char32_t character) {
  std::array<char, U8_MAX_LENGTH> bytes{};
  size_t size = 0;
  U8_APPEND_UNSAFE(bytes, size, character);
  text.append(bytes.data(), size);
}

bool continuesCharacter(char byte) {
  return U8_IS_TRAIL(byte);
}

std::string_view leadingCharacters(std::string_view text, size_t bytes) {
  while (bytes > 0 && bytes < text.size() && continuesCharacter(text[bytes])) --bytes;
  return text.substr(0, bytes);
}

size_t findInvalidUtf8(std::string_view text) {
  for (size_t at = 0; at < text.size();) {
    if (uint64_t word = 0; text.size() - at >= sizeof word) {  // Eight ASCII bytes at a time.
      std::memcpy(&word, &text[at], sizeof word);
      if ((word & 0x8080808080808080U) == 0) {
        at += sizeof word;
        continue;
      }
    }
    const size_t begin = at;
    UChar32 character = 0;
    U8_NEXT(text, at, text.size(), character);  // NOLINT(bugprone-inc-dec-in-conditions)
    if (character < 0) return begin;
  }
  return std::string_view::npos;
}

bool isPrintable(char32_t character) {
  return character == ' ' ||
         (U_GET_GC_MASK(static_cast<UChar32>(character)) & (U_GC_C_MASK | U_GC_Z_MASK)) == 0;
}

bool startsIdentifier(char32_t character) {
  return character == '_' ||
         u_hasBinaryProperty(static_cast<UChar32>(character), UCHAR_XID_START) != 0;
}

bool continuesIdentifier(char32_t character) {
  return u_hasBinaryProperty(static_cast<UChar32>(character), UCHAR_XID_CONTINUE) != 0;
}

std::string normalizeNfkc(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* normalizer = icu::Normalizer2::getNFKCInstance(status);
  if (normalizer == nullptr) return std::string(text);
  std::string normal;
  icu::StringByteSink<std::string> sink(&normal);
  normalizer->normalizeUTF8(0, {text.data(), static_cast<int32_t>(text.size())}, sink, nullptr,
                            status);
  return normal;
}

}  // namespace aglens::text
