#include "opgen/read/text_form.h"

#include <algorithm>
#include <charconv>

#include <fmt/core.h>
#include <google/protobuf/io/tokenizer.h>
#include <google/protobuf/text_format.h>

#include "op_def.pb.h"
#include "opgen/model/python_names.h"
#include "opgen/model/python_values.h"
#include "text/near_names.h"
#include "text/unicode.h"

namespace aglens::opgen {
namespace {

namespace pb = google::protobuf;

/// A scalar as protobuf's parser takes it. A heredoc's lines are kept, for the sake of errors.
std::string scalarText(std::string_view text, const TextField& field) {
  const std::string_view value = field.value.of(text);
  if (field.form != TextField::Form::Heredoc) return std::string(value);
  return fmt::format("\"{}\"{}{}", cEscaped(heredocContent(value)),
                     std::string(static_cast<size_t>(std::ranges::count(value, '\n')), '\n'),
                     std::string(value.size() - value.rfind('\n') - 1, ' '));
}

class FirstParseError : public pb::io::ErrorCollector {
 public:
#if GOOGLE_PROTOBUF_VERSION < 4022000
  void AddError(int line, int column, const std::string& message) override {
#else
  void RecordError(int line, int column, absl::string_view message) override {
#endif
    if (!message_.empty()) return;
    line_ = line;
    column_ = column;
    message_ = message;
  }

  /// Protobuf's sentence in the style of the other diagnostics.
  [[nodiscard]] std::string message() const {
    std::string text = message_;
    if (text.ends_with('.')) text.pop_back();
    if (!text.empty()) text.front() = toLower(text.front());
    return text;
  }

  /// Its place in `parsed`. Protobuf counts columns with tab stops.
  [[nodiscard]] size_t offsetIn(std::string_view parsed) const {
    constexpr int kTabWidth = 8;
    size_t offset = 0;
    for (int line = 0; line < line_; ++line) offset = parsed.find('\n', offset) + 1;
    for (int column = 0; column < column_ && offset < parsed.size(); ++offset) {
      column += parsed[offset] == '\t' ? kTabWidth - column % kTabWidth : 1;
    }
    return offset;
  }

 private:
  int line_ = 0;
  int column_ = 0;
  std::string message_;
};

bool parseText(const std::string& text, pb::Message& message, FirstParseError& error) {
  pb::TextFormat::Parser parser;
  parser.RecordErrorsTo(&error);
  return parser.ParseFromString(text, &message);
}

std::optional<std::string> stringValue(std::string_view text, const TextField& field) {
  proto::AttrValue holder;
  FirstParseError ignored;
  if (field.form == TextField::Form::Message) return std::nullopt;
  if (!parseText("s: " + scalarText(text, field), holder, ignored)) return std::nullopt;
  return holder.s();
}

/// As protobuf prints them, eight or sixteen hexadecimal digits mean a fixed width.
bool addUnknownNumber(int number, const std::string& digits, pb::UnknownFieldSet& set) {
  const bool hexadecimal = digits.starts_with("0x");
  const char* end = digits.data() + digits.size();
  uint64_t value = 0;
  const auto [stop, error] =
      std::from_chars(digits.data() + (hexadecimal ? 2 : 0), end, value, hexadecimal ? 16 : 10);
  if (error != std::errc() || stop != end) return false;
  if (hexadecimal && digits.size() == 2 + 8) {
    set.AddFixed32(number, static_cast<uint32_t>(value));
  } else if (hexadecimal && digits.size() == 2 + 16) {
    set.AddFixed64(number, value);
  } else {
    set.AddVarint(number, value);
  }
  return true;
}

bool addUnknownField(std::string_view text, const TextField& field, pb::UnknownFieldSet& set) {
  int number = 0;
  std::from_chars(field.name.data(), field.name.data() + field.name.size(), number);
  if (!isNumber(field.name) || number < 1 || number > pb::FieldDescriptor::kMaxNumber) return false;
  if (field.form != TextField::Form::Message) {
    const std::optional<std::string> bytes = stringValue(text, field);
    if (bytes) set.AddLengthDelimited(number, *bytes);
    return bytes || addUnknownNumber(number, scalarText(text, field), set);
  }
  pb::UnknownFieldSet inner;
  for (const TextField& child : field.children) {
    if (!addUnknownField(text, child, inner)) return false;
  }
  if (text[field.value.begin] == '<') {
    set.AddGroup(number)->Swap(&inner);
    return true;
  }
  std::string bytes;
  if (!inner.SerializeToString(&bytes)) return false;
  set.AddLengthDelimited(number, bytes);
  return true;
}

/// Hands protobuf's parser an entry without what it cannot read: heredocs and unknown fields.
class EntryParser {
 public:
  EntryParser(const DefinitionFile& file, ParsedEntry& result)
      : file_(file), text_(file.text()), result_(result) {}

  void parse(const TextField& entry, pb::Message& message) {
    copied_ = entry.value.begin + 1;
    rewrite(entry, *message.GetDescriptor());
    copyUpTo(entry.value.end - 1);
    FirstParseError error;
    if (parseText(rewritten_, message, error)) {
      if (hasNumberedFields_) keepNumberedFields(entry, message);
      return;
    }
    const size_t offset =
        entry.value.begin + 1 + error.offsetIn(text_.substr(entry.value.begin + 1));
    addError(lastFieldBefore(entry, offset), error.message());
  }

 private:
  /// Protobuf blames either a value or the token after it.
  static Span lastFieldBefore(const TextField& parent, size_t offset) {
    const TextField* last = nullptr;
    for (const TextField& field : parent.children) {
      if (field.extent.begin < offset && (last == nullptr || field.span.begin < offset)) {
        last = &field;
      }
    }
    return last == nullptr ? parent.span : lastFieldBefore(*last, offset);
  }

  void addError(Span span, std::string_view message) {
    result_.problems.errors.push_back(file_.diagnose(result_.name, span, message));
  }

  void copyUpTo(uint32_t offset) {
    rewritten_ += Span{copied_, offset}.of(text_);
    copied_ = offset;
  }

  void rewrite(const TextField& parent, const pb::Descriptor& type) {
    for (const TextField& field : parent.children) {
      const pb::FieldDescriptor* known = type.FindFieldByName(std::string(field.name));
      if (known == nullptr) {
        leaveOut(field, type);
      } else if (field.form == TextField::Form::Heredoc) {
        copyUpTo(field.value.begin);
        rewritten_ += scalarText(text_, field);
        copied_ = field.value.end;
      } else if (known->message_type() != nullptr) {
        rewrite(field, *known->message_type());
      }
    }
  }

  void leaveOut(const TextField& field, const pb::Descriptor& type) {
    if (field.extent.begin < copied_) return;  // It went with the first element of its list.
    copyUpTo(field.extent.begin);
    for (const char c : field.extent.of(text_)) rewritten_ += c == '\n' || c == '\t' ? c : ' ';
    copied_ = field.extent.end;
    if (isNumber(field.name)) {
      hasNumberedFields_ = true;
      return;
    }
    std::vector<std::string> names(static_cast<size_t>(type.field_count()));
    for (int i = 0; std::string & name : names) name = type.field(i++)->name();
    result_.textOnlyField = field.extent;
    result_.problems.warnings.push_back(file_.diagnose(
        result_.name, field.extent, "ignored: " + text::unknownName("field", field.name, names)));
  }

  void keepNumberedFields(const TextField& parent, pb::Message& message) {
    const pb::Reflection& reflection = *message.GetReflection();
    std::map<std::string_view, int> seen;
    for (const TextField& field : parent.children) {
      const auto* known = message.GetDescriptor()->FindFieldByName(std::string(field.name));
      if (isNumber(field.name) && !keepNumberedField(text_, field, message)) {
        addError(field.span, "a numbered field holds a whole number, a string or numbered fields");
      } else if (known != nullptr && known->message_type() != nullptr) {
        keepNumberedFields(
            field, known->is_repeated()
                       ? *reflection.MutableRepeatedMessage(&message, known, seen[field.name]++)
                       : *reflection.MutableMessage(&message, known));
      }
    }
  }

  const DefinitionFile& file_;
  std::string_view text_;
  ParsedEntry& result_;
  std::string rewritten_;
  uint32_t copied_ = 0;
  bool hasNumberedFields_ = false;
};

/// Protobuf's own printer guesses that unknown bytes are a message, which may alter them.
class EditablePrinter {
 public:
  std::string take() { return std::move(text_); }

  void print(const pb::Message& message) {
    const pb::Reflection& reflection = *message.GetReflection();
    std::vector<const pb::FieldDescriptor*> fields;
    reflection.ListFields(message, &fields);
    for (const pb::FieldDescriptor* field : fields) {
      if (!field->is_repeated()) printField(message, *field, -1);
      const int count = field->is_repeated() ? reflection.FieldSize(message, field) : 0;
      for (int i = 0; i < count; ++i) printField(message, *field, i);
    }
    printUnknown(reflection.GetUnknownFields(message));
  }

 private:
  void line(std::string_view start, std::string_view rest = {}) {
    text_.append(2 * depth_, ' ').append(start).append(rest) += '\n';
  }

  void printField(const pb::Message& message, const pb::FieldDescriptor& field, int index) {
    const pb::Reflection& reflection = *message.GetReflection();
    if (field.message_type() == nullptr) {
      std::string value;
      scalars_.PrintFieldValueToString(message, &field, index, &value);
      line(field.name(), ": " + value);
      return;
    }
    line(field.name(), " {");
    ++depth_;
    print(index < 0 ? reflection.GetMessage(message, &field)
                    : reflection.GetRepeatedMessage(message, &field, index));
    --depth_;
    line("}");
  }

  void printUnknown(const pb::UnknownFieldSet& set) {
    for (int i = 0; i < set.field_count(); ++i) {
      const pb::UnknownField& field = set.field(i);
      const std::string number = std::to_string(field.number());
      switch (field.type()) {
        case pb::UnknownField::TYPE_VARINT:
          line(number, fmt::format(": {}", field.varint()));
          break;
        case pb::UnknownField::TYPE_FIXED32:
          line(number, fmt::format(": 0x{:08x}", field.fixed32()));
          break;
        case pb::UnknownField::TYPE_FIXED64:
          line(number, fmt::format(": 0x{:016x}", field.fixed64()));
          break;
        case pb::UnknownField::TYPE_LENGTH_DELIMITED:
          line(number, fmt::format(": \"{}\"", cEscaped(field.length_delimited())));
          break;
        case pb::UnknownField::TYPE_GROUP:
          line(number, " <");
          ++depth_;
          printUnknown(field.group());
          --depth_;
          line(">");
      }
    }
  }

  pb::TextFormat::Printer scalars_;
  std::string text_;
  size_t depth_ = 0;
};

}  // namespace

Diagnostic DefinitionFile::diagnose(std::string_view op, Span span,
                                    std::string_view message) const {
  return {.message =
              op.empty() ? std::string(message) : fmt::format("op '{}': {}", cEscaped(op), message),
          .file = path_,
          .location = text_.empty() ? text::Location() : lines_.locate(span.begin),
          .span = span};
}

bool isUtf8(std::string_view bytes) {
  return text::findInvalidUtf8(bytes) == std::string_view::npos;
}

std::string decodeDefinitions(const std::string& path, std::string_view bytes,
                              text::TextFormat* format) {
  const bool marked = bytes.starts_with(text::kByteOrderMark);
  std::string text(bytes.substr(marked ? text::kByteOrderMark.size() : 0));
  const std::string_view lineEnd = text::unifyLineEnds(text);
  if (format != nullptr) *format = {marked, lineEnd};
  if (isUtf8(text)) return text;
  const auto valid = static_cast<uint32_t>(text::findInvalidUtf8(text));
  throw InputError(DefinitionFile(path, text).diagnose({}, {valid, valid}, "this is not UTF-8"));
}

ParsedEntry parseEntry(const DefinitionFile& file, const TextEntry& entry,
                       std::string_view nameField, pb::Message& message) {
  ParsedEntry result;
  const auto name = std::ranges::find(entry.field.children, nameField, &TextField::name);
  if (name != entry.field.children.end())
    result.name = stringValue(file.text(), *name).value_or("");
  if (entry.error) {
    result.problems.errors = {file.diagnose(result.name, entry.error->span, entry.error->message)};
  } else if (entry.field.form != TextField::Form::Message) {
    result.problems.errors = {file.diagnose({}, entry.field.span, "expected '{'")};
  } else {
    EntryParser(file, result).parse(entry.field, message);
  }
  return result;
}

bool keepNumberedField(std::string_view text, const TextField& field, pb::Message& message) {
  return addUnknownField(text, field, *message.GetReflection()->MutableUnknownFields(&message));
}

std::string printForEditing(const pb::Message& message) {
  EditablePrinter printer;
  printer.print(message);
  return printer.take();
}

}  // namespace aglens::opgen
