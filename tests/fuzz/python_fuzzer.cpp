// Takes any bytes through decoding, parsing, printing, conversion and its trace.
// The last byte picks the options, so that plain Python files serve as seeds.

#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "explain/conversion_trace.h"
#include "pipeline/converter.h"
#include "syntax/parser.h"
#include "syntax/printer.h"
#include "text/deep_stack.h"
#include "text/pasted_code.h"

namespace aglens {
namespace {

void require(bool holds, const char* property, const std::string& evidence = {}) {
  if (holds) return;
  static_cast<void>(std::fprintf(stderr, "%s\n%s\n", property, evidence.c_str()));
  std::abort();
}

void requireMarksNest(const std::vector<Mark>& marks, const std::string& text) {
  for (const Mark& mark : marks) {
    const Span outer =
        mark.parent < 0 ? Span{0, static_cast<uint32_t>(text.size())} : marks[mark.parent].range;
    require(mark.range.begin <= mark.range.end && outer.contains(mark.range),
            "a mark leaves its parent", text);
  }
}

void checkModule(const ParsedModule& module) {
  const Span whole{0, static_cast<uint32_t>(module.source().text().size())};
  forEachNode(module.root(), [&](const Node* node) {
    require(node->origin.begin <= node->origin.end && whole.contains(node->origin),
            "an origin leaves the file");
  });
  std::vector<Mark> marks;
  const std::string text = unparse(module.root(), &marks);
  require(text == unparse(module.root()), "marks change the text", text);
  requireMarksNest(marks, text);
}

/// Asks a recorded trace for what the window would show, at one step that the code picks.
void checkTrace(const Trace& trace, const ConvertedFunction& converted) {
  require(trace.refusal().has_value() == converted.refusal.has_value(),
          "recording changes whether the function is refused");
  if (trace.stages().empty()) return;
  const auto count = static_cast<int>(trace.steps().size());
  const Frame last = trace.frame(count);
  requireMarksNest(last.marks, last.text);
  require(converted.refusal || last.text == converted.code, "recording changes the output",
          last.text);
  if (count == 0) return;
  const int step = 1 + static_cast<int>(last.text.size() % count);
  const StepInfo& info = trace.steps()[step - 1];
  const Position position{info.stage, step};
  static_cast<void>(trace.reason(step));
  static_cast<void>(trace.outline(position));
  static_cast<void>(trace.flowGraph(position));
  const Frame frame = trace.frame(step);
  const NodeId node = frame.marks[frame.text.size() % frame.marks.size()].node;
  static_cast<void>(trace.annotations(position, node));
  static_cast<void>(trace.history(node));
  static_cast<void>(trace.whyNot(node));
  static_cast<void>(trace.describe(node));
}

void checkConversion(const ModulePointer& module, const FunctionEntry& function,
                     const Options& options) {
  const ConvertedFunction converted = convertFunction(module, function, options);
  checkTrace(*traceFunction(module, function, options), converted);
  // `ast.unparse` itself can print an f-string that does not parse.
  const bool hasFString = converted.code.find("f'") != std::string::npos ||
                          converted.code.find("f\"") != std::string::npos;
  if (converted.refusal || hasFString) return;
  try {
    Tree tree;
    parseModule(*SourceFile::fromText("output.py", converted.code), tree);
  } catch (const InputError& error) {
    require(false, error.what(), converted.code);
  }
}

Options optionsFrom(unsigned bits) {
  Options options;
  if ((bits & 1U) != 0) options.features = {Feature::Lists};
  if ((bits & 4U) != 0)
    options.features.insert({Feature::AssertStatements, Feature::EqualityOperators});
  options.guardSideEffects = (bits & 16U) != 0;
  options.recursive = (bits & 64U) == 0;
  return options;
}

void checkBytes(const std::string& bytes) {
  static_cast<void>(tidyPastedCode(bytes));
  ModulePointer module;
  try {
    module = ParsedModule::parse(SourceFile::fromBytes("input.py", bytes));
  } catch (const InputError&) {
    return;
  }
  require(module->source().toBytes() == bytes, "saving changes an unedited file");
  checkModule(*module);
  const Options options = optionsFrom(bytes.empty() ? 0 : static_cast<uint8_t>(bytes.back()));
  for (const FunctionEntry& function : module->functions()) {
    checkConversion(module, function, options);
  }
}

}  // namespace
}  // namespace aglens

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  aglens::withDeepStack([&] { aglens::checkBytes(std::string(data, data + size)); });
  return 0;
}
