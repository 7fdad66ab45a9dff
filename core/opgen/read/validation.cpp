#include "opgen/read/validation.h"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/core.h>

#include "op_def.pb.h"
#include "opgen/model/python_names.h"
#include "opgen/model/python_values.h"
#include "text/near_names.h"
#include "text/words.h"

namespace aglens::opgen {
namespace {

using Value = proto::AttrValue;

struct AttrKind {
  std::string_view name;
  /// The field of AttrValue and of ListValue that holds such a value.
  std::string_view field;
  Value::ValueCase scalar;
  int (proto::ListValue::*count)() const;
};

constexpr std::array<AttrKind, 8> kAttrKinds = {{
    {"string", "s", Value::kS, &proto::ListValue::s_size},
    {"int", "i", Value::kI, &proto::ListValue::i_size},
    {"float", "f", Value::kF, &proto::ListValue::f_size},
    {"bool", "b", Value::kB, &proto::ListValue::b_size},
    {"type", "type", Value::kType, &proto::ListValue::type_size},
    {"shape", "shape", Value::kShape, &proto::ListValue::shape_size},
    {"tensor", "tensor", Value::kTensor, &proto::ListValue::tensor_size},
    {"func", "func", Value::kFunc, &proto::ListValue::func_size},
}};

const AttrKind* kindOfAttr(std::string_view type) {
  const auto* kind = std::ranges::find(kAttrKinds, elementType(type), &AttrKind::name);
  return kind == kAttrKinds.end() ? nullptr : kind;
}

std::vector<std::string> allAttrTypes() {
  std::vector<std::string> types;
  for (const AttrKind& kind : kAttrKinds) {
    types.emplace_back(kind.name);
    types.push_back(fmt::format("list({})", kind.name));
  }
  return types;
}

/// An empty list may be left without its `list { }`.
bool isListOf(const AttrKind& kind, const Value& value) {
  if (!value.has_list()) return value.value_case() == Value::VALUE_NOT_SET;
  return std::ranges::all_of(kAttrKinds, [&](const AttrKind& other) {
    return &other == &kind || (value.list().*other.count)() == 0;
  });
}

std::optional<std::string> faultOfDtype(int dtype) {
  if (!dtypeOf(dtype).name.empty()) return std::nullopt;
  if (!proto::DataType_IsValid(dtype)) return fmt::format("the unknown data type {}", dtype);
  return fmt::format(
      "{}, which {}", proto::DataType_Name(dtype),
      dtype == proto::DT_INVALID ? "is not a type" : "can be written only with is_ref");
}

std::optional<std::string> faultOfDtypes(const Value& value) {
  if (value.has_type()) return faultOfDtype(value.type());
  for (const int dtype : value.list().type()) {
    if (auto fault = faultOfDtype(dtype)) return fault;
  }
  return std::nullopt;
}

std::optional<std::string> faultOfRange(const proto::AttrDef& attr, const Value& value,
                                        const AttrKind& kind) {
  const int length = (value.list().*kind.count)();
  if (attr.has_minimum() && attr.type() == "int" && value.i() < attr.minimum()) {
    return fmt::format("is {}, below its minimum of {}", value.i(), attr.minimum());
  }
  if (attr.has_minimum() && isListType(attr.type()) && length < attr.minimum()) {
    return fmt::format("has length {}, below its minimum of {}", length, attr.minimum());
  }
  if (!attr.has_allowed_values()) return std::nullopt;
  const std::vector<std::string> allowed = itemLiterals(attr.allowed_values(), "", Dialect::Tf219);
  for (const std::string& item : itemLiterals(value, "", Dialect::Tf219)) {
    if (std::ranges::find(allowed, item) != allowed.end()) continue;
    return fmt::format("{} {}, which is not among its allowed values: {}",
                       value.has_list() ? "holds" : "is", item, text::joined(allowed));
  }
  return std::nullopt;
}

class OpValidator {
 public:
  OpValidator(const DefinitionFile& file, const Definition& definition)
      : file_(file), definition_(definition), op_(*definition.message) {}

  Problems run() {
    checkOpName();
    checkText({}, "summary", op_.summary());
    checkText({}, "description", op_.description());
    for (const proto::AttrDef& attr : op_.attr()) attrs_.emplace(attr.name(), &attr);
    for (int i = 0; i < op_.input_arg_size(); ++i)
      checkArg({Part::Kind::Input, i}, op_.input_arg(i));
    for (int i = 0; i < op_.output_arg_size(); ++i) {
      checkArg({Part::Kind::Output, i}, op_.output_arg(i));
    }
    for (int i = 0; i < op_.attr_size(); ++i) checkAttr({Part::Kind::Attr, i}, op_.attr(i));
    return std::move(problems_);
  }

 private:
  [[nodiscard]] Diagnostic diagnose(Part part, std::string_view field,
                                    std::string_view message) const {
    const Span span = definition_.spanOf(part, field);
    if (part.kind == Part::Kind::Op) return file_.diagnose(op_.name(), span, message);
    return file_.diagnose(op_.name(), span,
                          fmt::format("{} '{}' {}", kindName(part.kind), cEscaped(name_), message));
  }

  void error(Part part, std::string_view field, std::string_view message) {
    problems_.errors.push_back(diagnose(part, field, message));
  }

  void unregistrable(Part part, std::string_view field, std::string_view message) {
    problems_.warnings.push_back(
        diagnose(part, field, fmt::format("{}, so TensorFlow would not register it", message)));
  }

  void checkOpName() {
    std::string name = op_.name();
    std::ranges::replace(name, '>', '_');  // It ends a namespace, as in "Addons>Gelu".
    if (name.empty()) {
      error({}, {}, "an op needs a name");
    } else if (!isIdentifier(name)) {
      error({}, "name", "a name is made of letters, digits, '_' and '>', with no digit first");
    } else if (isLower(name.front())) {
      unregistrable({}, "name", "the name does not start with a capital");
    }
  }

  void checkText(Part part, std::string_view field, std::string_view text) {
    if (!isUtf8(text)) {
      error(part, field, fmt::format("has a {} that is not UTF-8", field));
    }
  }

  void checkMember(Part part, const std::string& name, const std::string& description) {
    name_ = name;
    checkText(part, "description", description);
    if (name.empty() && part.kind == Part::Kind::Output) return;  // The generators number it.
    if (!isIdentifier(name)) {
      error(part, "name", "needs a name of letters, digits and '_', with no digit first");
    } else if (const auto [first, isNew] = names_.emplace(name, part.kind); !isNew) {
      error(part, "name",
            fmt::format("is a duplicate: an {} has the same name", kindName(first->second)));
    }
  }

  void checkArg(Part part, const proto::ArgDef& arg) {
    checkMember(part, arg.name(), arg.description());
    const bool fixed = arg.type() != proto::DT_INVALID;
    const int types = static_cast<int>(fixed) + static_cast<int>(!arg.type_attr().empty()) +
                      static_cast<int>(!arg.type_list_attr().empty());
    if (types != 1) {
      error(part, {}, "needs exactly one of type, type_attr and type_list_attr");
    } else if (!arg.number_attr().empty() && !arg.type_list_attr().empty()) {
      error(part, "number_attr", "cannot have both number_attr and type_list_attr");
    } else if (const auto fault = fixed ? faultOfDtype(arg.type()) : std::nullopt) {
      error(part, "type", "has " + *fault);
    }
    checkReference(part, "type_attr", arg.type_attr(), "type");
    checkReference(part, "type_list_attr", arg.type_list_attr(), "list(type)");
    const proto::AttrDef* length = checkReference(part, "number_attr", arg.number_attr(), "int");
    if (length != nullptr && (!length->has_minimum() || length->minimum() < 0)) {
      unregistrable(part, "number_attr",
                    fmt::format("has the length '{}', which lacks a minimum of 0 or more",
                                cEscaped(length->name())));
    }
  }

  const proto::AttrDef* checkReference(Part part, std::string_view field, const std::string& name,
                                       std::string_view type) {
    if (name.empty()) return nullptr;
    const auto found = attrs_.find(name);
    if (found == attrs_.end()) {
      error(part, field,
            fmt::format("has the {} '{}', but the op has no such attr", field, cEscaped(name)));
      return nullptr;
    }
    const proto::AttrDef& attr = *found->second;
    if (attr.type() == type) return &attr;
    if (kindOfAttr(attr.type()) != nullptr) {  // Otherwise the attr has an error of its own.
      error(part, field,
            fmt::format("has the {} '{}', whose type is '{}' and must be '{}'", field,
                        cEscaped(name), attr.type(), type));
    }
    return nullptr;
  }

  void checkAttr(Part part, const proto::AttrDef& attr) {
    checkMember(part, attr.name(), attr.description());
    const AttrKind* kind = kindOfAttr(attr.type());
    if (kind == nullptr) {
      error(part, "type",
            "has an unknown type: " +
                text::unknownName("attr type", cEscaped(attr.type()), allAttrTypes()));
      return;
    }
    if (attr.has_minimum() && attr.type() != "int" && !isListType(attr.type())) {
      unregistrable(part, "has_minimum", "has a minimum but is neither an int nor a list");
    }
    if (!isListOf(*kind, attr.allowed_values())) {
      error(part, "allowed_values",
            fmt::format("needs its allowed values as list {{ {}: ... }}", kind->field));
    } else if (const auto dtype = faultOfDtypes(attr.allowed_values())) {
      error(part, "allowed_values", "allows " + *dtype);
    } else if (attr.has_default_value()) {
      const auto fault = faultOfDefault(attr, attr.default_value());
      if (fault) error(part, "default_value", "has a default that " + *fault);
    }
  }

  const DefinitionFile& file_;
  const Definition& definition_;
  const proto::OpDef& op_;
  std::map<std::string_view, const proto::AttrDef*> attrs_;
  std::map<std::string_view, Part::Kind> names_;
  /// The name of the part at hand.
  std::string_view name_;
  Problems problems_;
};

}  // namespace

Problems validateOp(const DefinitionFile& file, const Definition& definition) {
  return OpValidator(file, definition).run();
}

std::optional<std::string> faultOfDefault(const proto::AttrDef& attr, const Value& value) {
  const AttrKind& kind = *kindOfAttr(attr.type());
  const bool isList = isListType(attr.type());
  if (isList ? !isListOf(kind, value) : value.value_case() != kind.scalar) {
    const std::string item = fmt::format("{}: ...", kind.field);
    return fmt::format("is not of type '{}': write it as {}", attr.type(),
                       isList ? fmt::format("list {{ {} }}", item) : item);
  }
  if (const auto fault = faultOfDtypes(value)) return "holds " + *fault;
  return faultOfRange(attr, value, kind);
}

}  // namespace aglens::opgen
