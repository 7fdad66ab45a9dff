#include "opgen/read/definitions.h"

#include <unordered_map>

#include <fmt/core.h>

#include "op_def.pb.h"
#include "opgen/model/python_names.h"
#include "opgen/read/binary_form.h"
#include "opgen/read/validation.h"

namespace aglens::opgen {
namespace {

std::string_view fieldOfKind(Part::Kind kind) {
  if (kind == Part::Kind::Attr) return "attr";
  return kind == Part::Kind::Input ? "input_arg" : "output_arg";
}

}  // namespace

Span Definition::spanOf(Part part, std::string_view innerField) const {
  if (part.kind == Part::Kind::Op) return field.spanOf(innerField);
  for (const TextField& child : field.children) {
    if (child.name == fieldOfKind(part.kind) && part.index-- == 0) return child.spanOf(innerField);
  }
  return field.span;
}

Definitions::Definitions(std::string path, std::string text)
    : file(std::move(path), std::move(text)),
      arena_(std::make_unique<google::protobuf::Arena>()),
      list_(proto::OpList::default_instance().New(arena_.get())) {}

Definitions::~Definitions() = default;

std::shared_ptr<const Definitions> Definitions::fromText(std::string path, std::string text) {
  auto result = std::make_shared<Definitions>(std::move(path), std::move(text));
  for (TextEntry& entry : scanEntries(result->file.text())) result->addEntry(std::move(entry));
  result->validate();
  return result;
}

std::shared_ptr<const Definitions> Definitions::fromBinary(std::string path,
                                                           std::string_view bytes) {
  auto result = std::make_shared<Definitions>(std::move(path), std::string());
  result->errors = parseBinary(result->file.path(), bytes, *result->list_);
  for (const proto::OpDef& op : result->list_->op()) result->ops.push_back({op.name(), &op});
  result->validate();
  return result;
}

void Definitions::addEntry(TextEntry entry) {
  if (!entry.error && isNumber(entry.field.name)) {
    if (keepNumberedField(file.text(), entry.field, *list_)) return;
    entry.error = {entry.field.span, "expected 'op {'"};
  }
  proto::OpDef* message = list_->add_op();
  ParsedEntry parsed = parseEntry(file, entry, "name", *message);
  const bool broken = !parsed.problems.errors.empty();
  if (broken) list_->mutable_op()->RemoveLast();
  if (!firstLossInBinary_ && broken) firstLossInBinary_ = parsed.problems.errors.front();
  if (!firstLossInBinary_ && parsed.textOnlyField) {
    firstLossInBinary_ =
        file.diagnose(parsed.name, *parsed.textOnlyField,
                      "an unknown field must be written by its number, as in '99: 5'");
  }
  if (entry.field.name == "op") {
    ops.push_back({.name = std::move(parsed.name),
                   .message = broken ? nullptr : message,
                   .field = std::move(entry.field),
                   .problems = std::move(parsed.problems)});
  } else {
    errors.push_back(parsed.problems.errors.front());
  }
}

void Definitions::validate() {
  std::unordered_map<std::string_view, const Definition*> firstByName;
  for (Definition& op : ops) {
    if (op.message == nullptr) continue;
    op.problems += validateOp(file, op);
    const auto [first, isNew] = firstByName.emplace(op.name, &op);
    if (isNew || op.name.empty()) continue;
    std::string message = "an earlier op has the same name";
    if (!file.text().empty()) {
      message += fmt::format(", on line {}", file.lines().lineOf(first->second->field.span.begin));
    }
    op.problems.errors.push_back(file.diagnose(op.name, op.spanOf({}, "name"), message));
  }
}

std::string Definitions::toText() const {
  return printForEditing(*list_);
}

std::string Definitions::toBinary() const {
  if (!firstLossInBinary_) return list_->SerializeAsString();
  Diagnostic loss = *firstLossInBinary_;
  loss.message = "cannot save as binary: " + loss.message;
  throw InputError(loss);
}

}  // namespace aglens::opgen
