#include "opgen/read/binary_form.h"

#include <algorithm>

#include <fmt/core.h>
#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/wire_format.h>

#include "op_def.pb.h"
#include "opgen/read/text_form.h"

namespace aglens::opgen {
namespace {

using google::protobuf::io::CodedInputStream;

/// Field 1, with a length: both `OpList.op` and `OpDef.name`.
constexpr uint32_t kFirstFieldTag = 0x0A;

CodedInputStream streamOf(std::string_view bytes) {
  // NOLINTNEXTLINE(*-reinterpret-cast): protobuf takes unsigned bytes.
  return CodedInputStream(reinterpret_cast<const uint8_t*>(bytes.data()),
                          static_cast<int>(bytes.size()));
}

/// The name, which every writer puts first, of an op that cannot be parsed.
std::string leadingName(std::string_view op) {
  CodedInputStream stream = streamOf(op);
  uint32_t size = 0;
  if (stream.ReadTag() != kFirstFieldTag || !stream.ReadVarint32(&size)) return {};
  const std::string_view name = op.substr(static_cast<size_t>(stream.CurrentPosition()), size);
  return fmt::format("{}{}", name, name.size() < size ? "..." : "");
}

bool isControlByte(char c) {
  return static_cast<unsigned char>(c) < ' ' && (c < '\t' || c > '\r');
}

}  // namespace

bool isBinaryForm(std::string_view bytes) {
  if (bytes.starts_with(text::kByteOrderMark) || startsLikeText(bytes)) return false;
  if (std::ranges::any_of(bytes, isControlByte)) return true;
  proto::OpList list;
  return bytes.starts_with('\n') && (!isUtf8(bytes) || parseBinary({}, bytes, list).empty());
}

std::vector<Diagnostic> parseBinary(const std::string& path, std::string_view bytes,
                                    proto::OpList& list) {
  const DefinitionFile file(path, {});
  std::vector<Diagnostic> errors;
  const auto report = [&](std::string_view op, const std::string& message) {
    errors.push_back(file.diagnose(leadingName(op), {}, message));
  };
  CodedInputStream stream = streamOf(bytes);
  auto* unknown = list.GetReflection()->MutableUnknownFields(&list);
  bool sawOp = false;
  for (size_t at = 0; at < bytes.size(); at = static_cast<size_t>(stream.CurrentPosition())) {
    const uint32_t tag = stream.ReadTag();
    if (tag != kFirstFieldTag) {
      if (google::protobuf::internal::WireFormat::SkipField(&stream, tag, unknown)) continue;
      if (sawOp) report({}, fmt::format("the list is damaged at byte {}", at));
      break;
    }
    sawOp = true;
    uint32_t size = 0;
    const bool sized = stream.ReadVarint32(&size);
    const std::string_view op = bytes.substr(static_cast<size_t>(stream.CurrentPosition()), size);
    if (!sized || op.size() < size) {
      report(op, fmt::format("the file is cut off in the op that starts at byte {}", at));
      break;
    }
    stream.Skip(static_cast<int>(size));
    if (!list.add_op()->ParseFromArray(op.data(), static_cast<int>(size))) {
      list.mutable_op()->RemoveLast();
      report(op, fmt::format("the op that starts at byte {} is damaged", at));
    }
  }
  if (!sawOp) report({}, "this is not an OpList, as text or as binary");
  return errors;
}

}  // namespace aglens::opgen
