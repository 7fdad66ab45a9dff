#include "opgen/model/python_values.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>

#include <fmt/core.h>
#include <google/protobuf/text_format.h>

#include "op_def.pb.h"
#include "text/words.h"

namespace aglens::opgen {
namespace {

/// By their numbers in DataType.
constexpr std::array<Dtype, 31> kDtypes = {{
    {},
    {"float32", "Float32"},
    {"float64", "Float64"},
    {"int32", "Int32"},
    {"uint8", "UInt8"},
    {"int16", "Int16"},
    {"int8", "Int8"},
    {"string", "String"},
    {"complex64", "Complex64"},
    {"int64", "Int64"},
    {"bool", "Bool"},
    {"qint8", "QInt8"},
    {"quint8", "QUInt8"},
    {"qint32", "QInt32"},
    {"bfloat16", "BFloat16"},
    {"qint16", "QInt16"},
    {"quint16", "QUInt16"},
    {"uint16", "UInt16"},
    {"complex128", "Complex128"},
    {"half", "Half"},
    {"resource", "Resource"},
    {"variant", "Variant"},
    {"uint32", "UInt32"},
    {"uint64", "UInt64"},
    {"float8_e5m2", "Float8e5m2"},
    {"float8_e4m3fn", "Float8e4m3fn"},
    {"float8_e4m3fnuz", "Float8e4m3fnuz"},
    {"float8_e4m3b11fnuz", "Float8e4m3b11fnuz"},
    {"float8_e5m2fnuz", "Float8e5m2fnuz"},
    {"int4", "Int4"},
    {"uint4", "UInt4"},
}};

std::string sixDigits(float value) {
  return fmt::format("{:.6g}", value);
}

/// Six digits if they give the value back, and otherwise nine, which always do.
std::string floatDigits(float value) {
  std::string digits = sixDigits(value);
  float readBack = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), readBack);
  return readBack == value ? digits : fmt::format("{:.9g}", value);
}

std::string floatLiteral(float value, Dialect dialect) {
  if (!std::isfinite(value)) return fmt::format("float('{}')", sixDigits(value));
  return dialect == Dialect::Tf219 ? sixDigits(value) : floatDigits(value);
}

std::string stringLiteral(std::string_view bytes) {
  return fmt::format("\"{}\"", cEscaped(bytes));
}

std::string shapeLiteral(const proto::Shape& shape) {
  if (shape.unknown_rank()) return "None";
  std::vector<std::string> dims;
  for (const proto::Shape::Dim& dim : shape.dim()) {
    dims.push_back(dim.name().empty()
                       ? std::to_string(dim.size())
                       : fmt::format("({}, {})", stringLiteral(dim.name()), dim.size()));
  }
  return fmt::format("[{}]", text::joined(dims));
}

/// In 2018 TensorFlow printed messages with code of its own, which differs for the tiniest floats.
class Printer2018 : public google::protobuf::TextFormat::FastFieldValuePrinter {
 public:
  void PrintFloat(float value,
                  google::protobuf::TextFormat::BaseTextGenerator* out) const override {
    out->PrintString(floatDigits(value));
  }
};

enum class Layout { OneLine, Indented };

/// A single line ends in a space.
std::string messageText(const google::protobuf::Message& message, Layout layout, Dialect dialect) {
  google::protobuf::TextFormat::Printer printer;
  printer.SetSingleLineMode(layout == Layout::OneLine);
  if (dialect == Dialect::Eager2018) {
    printer.SetHideUnknownFields(true);
    printer.SetDefaultFieldValuePrinter(std::make_unique<Printer2018>().release());
  }
  std::string text;
  printer.PrintToString(message, &text);
  return text;
}

std::string tensorText(const proto::Tensor& tensor, Dialect dialect) {
  std::string text = messageText(tensor, Layout::OneLine, dialect);
  if (text.ends_with(' ')) text.pop_back();
  return text;
}

std::string quotedTensor(const proto::Tensor& tensor, Dialect dialect) {
  // 2.19 keeps the last space, which parts a string's closing quote from these.
  return fmt::format(R"("""{}""")", dialect == Dialect::Tf219
                                        ? messageText(tensor, Layout::OneLine, dialect)
                                        : tensorText(tensor, dialect));
}

std::string dtypeLiteral(int dtype, std::string_view module) {
  return fmt::format("{}{}", module, dtypeOf(dtype).name);
}

std::string boolLiteral(bool value) {
  return value ? "True" : "False";
}

std::string scalarLiteral(const proto::AttrValue& value, std::string_view dtypeModule,
                          Dialect dialect) {
  switch (value.value_case()) {
    case proto::AttrValue::kS: return stringLiteral(value.s());
    case proto::AttrValue::kI: return std::to_string(value.i());
    case proto::AttrValue::kF: return floatLiteral(value.f(), dialect);
    case proto::AttrValue::kB: return boolLiteral(value.b());
    case proto::AttrValue::kType: return dtypeLiteral(value.type(), dtypeModule);
    case proto::AttrValue::kShape: return shapeLiteral(value.shape());
    case proto::AttrValue::kTensor: return tensorText(value.tensor(), dialect);
    default: return stringLiteral(value.func().name());
  }
}

/// A function's attrs are a map to TensorFlow, which writes them by key.
void sortFunctionAttrs(proto::AttrValue& value) {
  const auto sort = [](proto::Function& function) {
    auto& entries = *function.mutable_attr();
    std::sort(entries.pointer_begin(), entries.pointer_end(),
              [](const auto* a, const auto* b) { return a->key() < b->key(); });
    for (proto::Function::Entry& entry : entries) sortFunctionAttrs(*entry.mutable_value());
  };
  if (value.has_func()) sort(*value.mutable_func());
  if (value.has_list()) std::ranges::for_each(*value.mutable_list()->mutable_func(), sort);
}

}  // namespace

Dtype dtypeOf(int number) {
  const auto index = static_cast<size_t>(number);
  return index < kDtypes.size() ? kDtypes.at(index) : Dtype();
}

std::vector<Dtype> allDtypes() {
  std::vector<Dtype> all(kDtypes.begin() + 1, kDtypes.end());
  all.push_back({"float16", "Float16"});  // Another name for half.
  return all;
}

std::vector<Dtype> dtypesIn(const proto::AttrValue& value) {
  std::vector<Dtype> dtypes;
  for (const int dtype : value.list().type()) dtypes.push_back(dtypeOf(dtype));
  return dtypes;
}

bool isListType(std::string_view attrType) {
  return attrType.starts_with("list(") && attrType.ends_with(')');
}

std::string_view elementType(std::string_view attrType) {
  constexpr size_t kOpening = std::string_view("list(").size();
  return isListType(attrType) ? attrType.substr(kOpening, attrType.size() - kOpening - 1)
                              : attrType;
}

std::string cEscaped(std::string_view bytes) {
  std::string text;
  for (const char c : bytes) {
    switch (c) {
      case '\n': text += "\\n"; break;
      case '\r': text += "\\r"; break;
      case '\t': text += "\\t"; break;
      case '"': text += "\\\""; break;
      case '\'': text += "\\'"; break;
      case '\\': text += "\\\\"; break;
      default:
        if (c >= ' ' && c <= '~') {
          text += c;
        } else {
          text += fmt::format("\\{:03o}", static_cast<unsigned char>(c));
        }
    }
  }
  return text;
}

std::vector<std::string> itemLiterals(const proto::AttrValue& value, std::string_view dtypeModule,
                                      Dialect dialect) {
  if (value.value_case() == proto::AttrValue::VALUE_NOT_SET) return {};
  if (!value.has_list()) return {scalarLiteral(value, dtypeModule, dialect)};
  // Validation leaves only one of these lists filled.
  const proto::ListValue& list = value.list();
  std::vector<std::string> items;
  for (const std::string& bytes : list.s()) items.push_back(stringLiteral(bytes));
  for (const int64_t number : list.i()) items.push_back(std::to_string(number));
  for (const float number : list.f()) items.push_back(floatDigits(number));
  for (const bool flag : list.b()) items.push_back(boolLiteral(flag));
  for (const int dtype : list.type()) items.push_back(dtypeLiteral(dtype, dtypeModule));
  for (const proto::Shape& shape : list.shape()) items.push_back(shapeLiteral(shape));
  for (const proto::Tensor& tensor : list.tensor()) items.push_back(tensorText(tensor, dialect));
  for (const proto::Function& function : list.func())
    items.push_back(stringLiteral(function.name()));
  return items;
}

std::string valueLiteral(std::string_view attrType, const proto::AttrValue& value,
                         std::string_view dtypeModule, Dialect dialect) {
  if (!isListType(attrType)) return scalarLiteral(value, dtypeModule, dialect);
  return fmt::format("[{}]", text::joined(itemLiterals(value, dtypeModule, dialect)));
}

std::string defaultExpression(std::string_view attrType, const proto::AttrValue& value,
                              std::string_view parameter, Dialect dialect) {
  if (attrType == "tensor") {
    return fmt::format(R"(_execute.make_tensor({}, "{}"))", quotedTensor(value.tensor(), dialect),
                       parameter);
  }
  if (attrType != "list(tensor)") return valueLiteral(attrType, value, "_dtypes.", dialect);
  std::vector<std::string> tensors;
  for (const proto::Tensor& tensor : value.list().tensor()) {
    tensors.push_back(quotedTensor(tensor, dialect));
  }
  return fmt::format(R"([_execute.make_tensor(_pb, "{}") for _pb in ({}{})])", parameter,
                     text::joined(tensors), tensors.size() == 1 ? "," : "");
}

EmbeddedOps embedOps(const std::vector<const proto::OpDef*>& ops) {
  proto::OpList list;
  for (const proto::OpDef* documented : ops) {
    proto::OpDef& op = *list.add_op() = *documented;
    op.clear_summary();
    op.clear_description();
    for (proto::ArgDef& input : *op.mutable_input_arg()) input.clear_description();
    for (proto::ArgDef& output : *op.mutable_output_arg()) output.clear_description();
    for (proto::AttrDef& attr : *op.mutable_attr()) {
      attr.clear_description();
      if (attr.has_default_value()) sortFunctionAttrs(*attr.mutable_default_value());
    }
  }
  return {messageText(list, Layout::Indented, Dialect::Eager2018), list.SerializeAsString()};
}

}  // namespace aglens::opgen
