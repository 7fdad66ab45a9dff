#include "aglens/aglens.h"

#include <algorithm>
#include <unordered_map>

#include "explain/conversion_trace.h"
#include "pipeline/decorator_options.h"
#include "support/files.h"

namespace aglens {
namespace {

Place publicPlace(text::Location location) {
  return {location.line, location.column, location.cell};
}

template <typename Work>
auto withPublicErrors(const Work& work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw Error(error.what(), publicPlace(error.diagnostic().location));
  }
}

}  // namespace

struct Module::Data {
  syntax::ModulePointer module;
};

Module Module::open(const std::string& path) {
  return open(path, {});
}

Module Module::fromSource(std::string source, std::string name) {
  return fromSource(std::move(source), std::move(name), {});
}

Module Module::open(const std::string& path, Versions versions) {
  return withPublicErrors([&] {
    return Module(std::make_shared<Data>(
        Data{syntax::ParsedModule::parse(support::readSource(path), versions)}));
  });
}

Module Module::fromSource(std::string source, std::string name, Versions versions) {
  return withPublicErrors([&] {
    SourcePointer file = SourceFile::fromText(std::move(name), std::move(source));
    return Module(
        std::make_shared<Data>(Data{syntax::ParsedModule::parse(std::move(file), versions)}));
  });
}

std::vector<Function> Module::functions() const {
  std::vector<Function> result;
  for (const syntax::FunctionEntry& entry : data_->module->functions()) {
    result.push_back(
        {entry.name, publicPlace(data_->module->source().locate(entry.node->origin.begin))});
  }
  return result;
}

std::vector<Error> Module::skippedCells() const {
  std::vector<Error> errors;
  for (const syntax::SkippedCode& cell : data_->module->skipped()) {
    errors.emplace_back(text::formatDiagnostic(cell.error), publicPlace(cell.error.location));
  }
  return errors;
}

struct Conversion::Data {
  syntax::ModulePointer module;
  std::shared_ptr<const trace::Trace> trace;
  const syntax::FunctionEntry* function = nullptr;
  Options options;
  int stage = -1;

  [[nodiscard]] const trace::StageInfo& info() const { return trace->stages()[stage]; }
  [[nodiscard]] Place placeOf(Span span) const {
    return publicPlace(module->source().locate(span.begin));
  }
};

Conversion::Conversion(const Module& module, std::string_view function, const Options& options)
    : data_(std::make_unique<Data>(Data{module.data_->module})) {
  withPublicErrors([&] {
    data_->function = &data_->module->function(function);
    data_->options = pipeline::withDecoratorFeatures(*data_->module, *data_->function, options);
    data_->trace = explain::traceFunction(data_->module, *data_->function, options);
  });
}

Conversion::Conversion(Conversion&& other) noexcept = default;
Conversion& Conversion::operator=(Conversion&& other) noexcept = default;
Conversion::~Conversion() = default;

bool Conversion::nextStage() {
  if (data_->stage + 1 == std::ssize(data_->trace->stages())) return false;
  ++data_->stage;
  return true;
}

std::string Conversion::stage() const {
  return data_->stage < 0 ? "" : data_->info().name;
}

std::string Conversion::text() const {
  return data_->stage < 0 ? "" : data_->trace->frame(data_->info().end).text;
}

std::vector<SyntaxNode> Conversion::tree() const {
  std::vector<SyntaxNode> nodes;
  if (data_->stage < 0) return nodes;
  const trace::Trace& trace = *data_->trace;
  std::unordered_map<NodeId, Span> ranges;
  for (const text::Mark& mark : trace.frame(data_->info().end).marks)
    ranges[mark.node] = mark.range;
  for (const trace::OutlineRow& row : trace.outline({data_->stage, data_->info().end})) {
    const trace::Lineage lineage = trace.lineage(row.node);
    const Span range = ranges[row.node];
    nodes.push_back({static_cast<unsigned>(row.node), row.parent, std::string(row.kind), row.detail,
                     range.begin, range.end, data_->placeOf(lineage.origin), lineage.step});
  }
  return nodes;
}

std::map<std::string, std::string> Conversion::annotations(const SyntaxNode& node) const {
  std::map<std::string, std::string> result;
  if (data_->stage < 0) return result;
  // The analyses of this stage's result are those that the next stage reads.
  const int reader =
      std::min(data_->stage + 1, static_cast<int>(data_->trace->stages().size()) - 1);
  for (const trace::Annotation& annotation :
       data_->trace->annotations({reader, data_->info().end}, static_cast<NodeId>(node.id))) {
    std::string& text = result[annotation.name];
    if (!text.empty()) text += "; ";
    for (const RichText::Run& run : annotation.value.runs()) text += run.text;
  }
  return result;
}

std::vector<Step> Conversion::steps() const {
  std::vector<Step> result;
  if (data_->stage < 0) return result;
  for (int number = data_->info().begin + 1; number <= data_->info().end; ++number) {
    const trace::StepInfo& step = data_->trace->steps()[number - 1];
    const trace::Explanation reason = data_->trace->reason(number);
    result.push_back({number, std::string(step.rule), data_->placeOf(step.origin),
                      reason.title.toPlainText() + " " + reason.body.toPlainText()});
  }
  return result;
}

std::optional<Rejection> Conversion::rejection() const {
  const std::optional<trace::Refusal>& refusal = data_->trace->refusal();
  if (!refusal) return std::nullopt;
  return Rejection{refusal->stage, data_->placeOf(refusal->origin), refusal->message.toPlainText()};
}

Options Conversion::options() const {
  return data_->options;
}

std::vector<Caveat> Conversion::caveats() const {
  std::vector<Caveat> result;
  for (const Diagnostic& caveat : pipeline::optionCaveats(*data_->module, *data_->function)) {
    result.push_back({publicPlace(caveat.location), caveat.message});
  }
  return result;
}

}  // namespace aglens
