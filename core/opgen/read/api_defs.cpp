#include "opgen/read/api_defs.h"

#include <algorithm>

#include <fmt/core.h>

#include "op_def.pb.h"
#include "opgen/model/python_names.h"
#include "opgen/read/validation.h"
#include "text/near_names.h"
#include "text/words.h"

namespace aglens::opgen {

struct ApiDefEntry {
  const DefinitionFile* file = nullptr;
  TextField field;
  proto::ApiDef message;
  Problems problems;
};

namespace {

bool isEndpointName(std::string_view name) {
  return !name.empty() && std::ranges::all_of(name, [](char c) {
    return isNameCharacter(c) || c == '.' || c == '>';
  });
}

/// Lays one entry over an op.
class ApiDefMerger {
 public:
  ApiDefMerger(const ApiDefEntry& entry, const proto::OpDef& message, Op& op, Problems& problems)
      : entry_(entry), api_(entry.message), message_(message), op_(op), problems_(problems) {}

  void merge() {
    mergeVisibility();
    mergeEndpoints();
    for (int i = 0; i < api_.in_arg_size(); ++i) {
      mergeMember(op_.inputs, api_.in_arg(i), entry_.field.spanOf("in_arg", i), "input");
    }
    for (int i = 0; i < api_.out_arg_size(); ++i) {
      mergeMember(op_.outputs, api_.out_arg(i), entry_.field.spanOf("out_arg", i), "output");
    }
    for (int i = 0; i < api_.attr_size(); ++i)
      mergeAttr(api_.attr(i), entry_.field.spanOf("attr", i));
    if (!api_.arg_order().empty()) mergeOrder();
    mergeDocs();
  }

 private:
  void error(Span span, std::string_view message) {
    problems_.errors.push_back(entry_.file->diagnose(op_.name, span, message));
  }

  void mergeVisibility() {
    if (api_.visibility() == proto::ApiDef::VISIBLE) op_.visibility = Visibility::Visible;
    if (api_.visibility() == proto::ApiDef::HIDDEN) op_.visibility = Visibility::Hidden;
    if (api_.visibility() == proto::ApiDef::SKIP) op_.visibility = Visibility::Skipped;
  }

  void mergeEndpoints() {
    if (!api_.endpoint().empty()) op_.endpoints.clear();
    for (int i = 0; i < api_.endpoint_size(); ++i) {
      const proto::ApiDef::Endpoint& endpoint = api_.endpoint(i);
      if (!isEndpointName(endpoint.name())) {
        error(entry_.field.spanOf("endpoint", i), "an endpoint needs a name such as 'math.add'");
      }
      op_.endpoints.push_back(
          {.name = endpoint.name(),
           .deprecated = endpoint.deprecated() || endpoint.deprecation_version() > 0,
           .removedIn = endpoint.deprecation_version()});
    }
  }

  template <typename Kind, typename Override>
  Kind* mergeMember(std::vector<Kind>& members, const Override& change, Span span,
                    std::string_view kind) {
    const auto member = std::ranges::find(members, change.name(), &Kind::name);
    if (member == members.end()) {
      std::vector<std::string> names(members.size());
      std::ranges::transform(members, names.begin(), &Kind::name);
      error(span, text::unknownName(kind, cEscaped(change.name()), names));
      return nullptr;
    }
    if (isIdentifier(change.rename_to())) {
      member->apiName = change.rename_to();
    } else if (!change.rename_to().empty()) {
      error(span, fmt::format("'{}' is not a Python name", cEscaped(change.rename_to())));
    }
    // Both generators document an output from the op's own definition.
    if (member->part.kind != Part::Kind::Output)
      replaceDoc(member->doc, change.description(), span);
    return &*member;
  }

  void mergeAttr(const proto::ApiDef::Attr& change, Span span) {
    Attr* attr = mergeMember(op_.attrs, change, span, "attr");
    if (attr == nullptr || !change.has_default_value()) return;
    const auto fault = faultOfDefault(message_.attr(attr->part.index), change.default_value());
    if (fault) error(span, fmt::format("attr '{}' gets a default that {}", attr->name, *fault));
    attr->defaultValue = &change.default_value();
  }

  void mergeOrder() {
    std::vector<const Arg*> order;
    for (const std::string& name : api_.arg_order()) {
      const auto input = std::ranges::find(op_.inputs, name, &Arg::name);
      order.push_back(input == op_.inputs.end() ? nullptr : &*input);
    }
    if (std::ranges::is_permutation(order, op_.inputParameters)) {
      op_.inputParameters = std::move(order);
      return;
    }
    std::vector<std::string> names(op_.inputs.size());
    std::ranges::transform(op_.inputs, names.begin(), &Arg::name);
    error(entry_.field.spanOf("arg_order"),
          fmt::format("arg_order must name each input once: [{}]", text::joined(names)));
  }

  void replaceDoc(std::string& doc, const std::string& replacement, Span span) {
    if (!isUtf8(replacement)) error(span, "a description is not UTF-8");
    if (!replacement.empty()) doc = replacement;
  }

  void mergeDocs() {
    replaceDoc(op_.summary, api_.summary(), entry_.field.spanOf("summary"));
    std::string text = api_.description().empty() ? op_.description : api_.description();
    if (!api_.description_prefix().empty()) text = api_.description_prefix() + '\n' + text;
    if (!api_.description_suffix().empty()) text += '\n' + api_.description_suffix();
    replaceDoc(op_.description, text, entry_.field.spanOf("description"));
  }

  const ApiDefEntry& entry_;
  const proto::ApiDef& api_;
  const proto::OpDef& message_;
  Op& op_;
  Problems& problems_;
};

/// Only a name that stands alone in backticks is renamed.
void renameInDocs(Op& op, std::string_view from, std::string_view to) {
  if (from == to) return;
  const std::string before = fmt::format("`{}`", from);
  const std::string after = fmt::format("`{}`", to);
  const auto rename = [&](std::string& doc) { doc = text::replaceAll(doc, before, after); };
  rename(op.summary);
  rename(op.description);
  for (Arg& input : op.inputs) rename(input.doc);
  for (Attr& attr : op.attrs) rename(attr.doc);
}

}  // namespace

ApiDefs::ApiDefs(const std::vector<ApiDefFile>& files) {
  for (const ApiDefFile& file : files) {
    try {
      read(file);
    } catch (const InputError& error) {
      errors_.push_back(error.diagnostic());
    }
  }
}

void ApiDefs::read(const ApiDefFile& file) {
  const DefinitionFile& source =
      files_.emplace_back(file.path, decodeDefinitions(file.path, file.text));
  for (TextEntry& scanned : scanEntries(source.text())) {
    auto entry = std::make_shared<ApiDefEntry>();
    ParsedEntry parsed = parseEntry(source, scanned, "graph_op_name", entry->message);
    if (parsed.name.empty()) {
      errors_.push_back(
          parsed.problems.errors.empty()
              ? source.diagnose({}, scanned.field.span, "an ApiDef needs a graph_op_name")
              : parsed.problems.errors.front());
      continue;
    }
    entry->file = &source;
    entry->field = std::move(scanned.field);
    entry->problems = std::move(parsed.problems);
    entriesByOp_[parsed.name].push_back(std::move(entry));
  }
}

Problems ApiDefs::applyTo(Op& op, const proto::OpDef& message) const {
  Problems problems;
  const auto entries = entriesByOp_.find(op.name);
  if (entries == entriesByOp_.end()) return problems;
  for (const auto& entry : entries->second) {
    problems += entry->problems;
    if (entry->problems.errors.empty()) ApiDefMerger(*entry, message, op, problems).merge();
  }
  renameInDocs(op, op.name, op.endpoints.front().name);
  for (const Arg& input : op.inputs) renameInDocs(op, input.name, input.apiName);
  for (const Arg& output : op.outputs) renameInDocs(op, output.name, output.apiName);
  for (const Attr& attr : op.attrs) renameInDocs(op, attr.name, attr.apiName);
  return problems;
}

}  // namespace aglens::opgen
