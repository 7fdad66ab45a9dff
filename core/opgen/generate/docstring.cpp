#include "opgen/generate/docstring.h"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "opgen/generate/sections.h"
#include "text/words.h"

namespace aglens::opgen {
namespace {

/// The first line goes in by `first` spaces, and the others by `rest`. It has no final line end.
std::string indentedDoc(size_t first, size_t rest, std::string_view text) {
  text = text.substr(0, text.find_last_not_of(" \t\n\v\f\r") + 1);
  if (text.empty()) return {};
  std::string result(first, ' ');
  for (size_t end = 0; (end = text.find('\n')) != std::string_view::npos;) {
    result += text.substr(0, end + 1);
    text.remove_prefix(end + 1);
    if (!text.starts_with('\n')) result.append(rest, ' ');
  }
  return result.append(text);
}

void writeDocEntry(Wrapper& out, const Member& member, size_t hangingIndent,
                   std::string_view text) {
  constexpr size_t kIndent = 4;
  const std::string entry = indentedDoc(kIndent, hangingIndent, text);
  if (!entry.empty())
    out.lines(kIndent, "$0", {causedBy(member, std::string_view(entry).substr(kIndent))});
}

/// Puts `doc` on the same line if its first line fits there.
std::string followedByDoc(const std::string& start, std::string_view doc) {
  if (doc.empty()) return start;
  const size_t firstLine = std::min(doc.find('\n'), doc.size());
  const bool fits = start.size() + 1 + firstLine <= kRightMargin - 4;
  return fmt::format("{}{}{}", start, fits ? ' ' : '\n', doc);
}

/// A description that starts with '=' takes the place of the sentence on the type.
std::optional<std::string_view> ownTypeDoc(std::string_view doc) {
  if (!doc.starts_with('=')) return std::nullopt;
  return doc.substr(std::min(doc.find_first_not_of(' ', 1), doc.size()));
}

std::string allowedTypesDoc(const Attr& attr) {
  Code names;
  for (const Dtype& dtype : attr.allowedDtypes()) names.addItem("`$0`", {dtype.name});
  return std::string(names.text());
}

std::string fixedTypeDoc(const Arg& arg) {
  return fmt::format("{}`{}`", arg.isRef ? "mutable " : "", arg.dtype.name);
}

std::string lengthDoc(const Op& op, const Arg& arg) {
  const Attr& length = *arg.lengthAttr;
  if (!length.inferred()) return fmt::format("A list of `{}`", length.name);
  if (const Arg& source = op.namedSource(length); &source != &arg) {
    return fmt::format("A list with the same length as `{}` of", source.keyword);
  }
  const int64_t minimum = length.minimum.value_or(0);
  return minimum > 0 ? fmt::format("A list of at least {}", minimum) : "A list of";
}

std::string sameTypeListDoc(const Op& op, const Arg& arg) {
  const std::string list = fmt::format("{}{} `Tensor` objects with", lengthDoc(op, arg),
                                       arg.isRef && arg.typeAttr != nullptr ? " mutable" : "");
  if (arg.typeAttr == nullptr) return fmt::format("{} type {}.", list, fixedTypeDoc(arg));
  const Attr& type = *arg.typeAttr;
  if (!type.inferred()) return fmt::format("{} type `{}`.", list, type.name);
  if (const Arg& source = op.namedSource(type); &source != &arg) {
    return fmt::format("{} the same type as `{}`.", list, source.keyword);
  }
  if (type.allowed == nullptr) return list + " the same type.";
  return fmt::format("{} the same type in: {}.", list, allowedTypesDoc(type));
}

std::string argTypeDoc(const Op& op, const Arg& arg) {
  if (arg.lengthAttr != nullptr) return sameTypeListDoc(op, arg);
  if (arg.typeSource() == nullptr) return fmt::format("A `Tensor` of type {}.", fixedTypeDoc(arg));
  const Attr& type = *arg.typeSource();
  const std::string_view mutability = arg.isRef ? "mutable " : "";
  const std::string start = arg.isList() ? fmt::format("A list of {}`Tensor` objects", mutability)
                                         : fmt::format("A {}`Tensor`", mutability);
  if (!type.inferred()) return fmt::format("{} of type `{}`.", start, type.name);
  if (const Arg& source = op.namedSource(type); &source != &arg) {
    return fmt::format("{}. {} the same type as `{}`.", start,
                       arg.part.kind == Part::Kind::Output ? "Has" : "Must have", source.keyword);
  }
  if (type.allowed == nullptr) return start + '.';
  return fmt::format("{}{}: {}.", start,
                     arg.isList() ? " with types from" : ". Must be one of the following types",
                     allowedTypesDoc(type));
}

std::string attrDoc(const Attr& attr, Dialect dialect) {
  static const std::map<std::string_view, std::string_view> kPhrases = {
      {"string", "`string`"},
      {"list(string)", "list of `strings`"},
      {"int", "`int`"},
      {"list(int)", "list of `ints`"},
      {"float", "`float`"},
      {"list(float)", "list of `floats`"},
      {"bool", "`bool`"},
      {"list(bool)", "list of `bools`"},
      {"type", "`tf.DType`"},
      {"list(type)", "list of `tf.DTypes`"},
      {"shape", "`tf.TensorShape` or list of `ints`"},
      {"list(shape)", "list of shapes (each a `tf.TensorShape` or list of `ints`)"},
      {"tensor", "`tf.TensorProto`"},
      {"list(tensor)", "list of `tf.TensorProto` objects"},
      {"func", "function decorated with @Defun"},
      {"list(func)", "list of functions decorated with @Defun"}};
  const bool isInt = attr.type == "int";
  std::string_view article = isInt ? "An" : "A";
  if (attr.defaultValue != nullptr) article = "An optional";
  std::string doc = fmt::format("{}: {} {}", attr.parameter, article, kPhrases.at(attr.type));
  if (attr.allowed != nullptr) {
    doc += fmt::format(" from: `{}`", text::joined(itemLiterals(*attr.allowed, "tf.", dialect)));
  }
  if (attr.minimum && (isInt || *attr.minimum > 0)) {
    doc += fmt::format(" that {} `>= {}`", isInt ? "is" : "has length", *attr.minimum);
  }
  doc += '.';
  if (attr.defaultValue != nullptr) {
    doc += fmt::format(" Defaults to `{}`.",
                       valueLiteral(attr.type, *attr.defaultValue, "tf.", dialect));
  }
  return followedByDoc(doc, attr.doc);
}

void writeSummaryDoc(Wrapper& out) {
  const Op& op = out.op();
  out.step(Rule::DocSummary);
  out.lines(2, R"(r"""$0)", {op.summary.empty() ? "TODO: add doc." : std::string_view(op.summary)});
  if (!op.summary.empty() && !op.description.empty()) {
    const std::string description = indentedDoc(2, 2, op.description);
    out.lines(0, description.empty() ? "\n" : "\n$0", {description});
  }
  out.lines(2, "\nArgs:");
}

void writeReturnsDoc(Wrapper& out) {
  const Op& op = out.op();
  if (op.outputs.empty()) return out.lines(4, "The created Operation.");
  if (op.outputs.size() == 1) {
    const Arg& output = op.outputs.front();
    const auto own = ownTypeDoc(output.doc);
    return writeDocEntry(
        out, output, 4,
        own ? std::string(*own) : followedByDoc(argTypeDoc(op, output), output.doc));
  }
  Code names;
  for (const Arg& output : op.outputs) {
    names.addItem("$0", {causedBy(output, outputLabel(output, output.name))});
  }
  out.lines(4, "A tuple of `Tensor` objects ($0).\n\n", {names});
  for (const Arg& output : op.outputs) {
    const auto own = ownTypeDoc(output.doc);
    const std::string doc = own ? std::string(*own) : argTypeDoc(op, output) + ' ' + output.doc;
    writeDocEntry(out, output, 6, outputLabel(output, output.name) + ": " + doc);
  }
}

}  // namespace

void writeDocstring(Wrapper& out) {
  const Op& op = out.op();
  out.section(Section::Docstring);
  writeSummaryDoc(out);
  for (const Arg* input : op.inputParameters) {
    out.step(Rule::DocInput, input->part);
    const auto own = ownTypeDoc(input->doc);
    const std::string start = input->parameter + ": " + (own ? "" : argTypeDoc(op, *input));
    writeDocEntry(out, *input, 6, followedByDoc(start, own.value_or(input->doc)));
  }
  for (const Attr* attr : op.attrParameters) {
    out.step(Rule::DocAttr, attr->part);
    writeDocEntry(out, *attr, 6, attrDoc(*attr, out.dialect()));
  }
  out.step(Rule::DocOutputs);
  out.lines(2, "  name: A name for the operation (optional).\n\nReturns:");
  writeReturnsDoc(out);
  out.lines(2, R"(""")");
}

}  // namespace aglens::opgen
