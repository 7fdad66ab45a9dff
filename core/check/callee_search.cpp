#include "check/callee_search.h"

#include <fmt/core.h>

#include "check/call_graph.h"
#include "check/patterns.h"
#include "check/python_files.h"

namespace aglens::check {
namespace {

const Node* innermostCallAt(const ModuleIndex& index, uint32_t offset) {
  const Node* innermost = nullptr;
  for (const Node* call : index.calls()) {
    if (call->origin.begin <= offset && offset <= call->origin.end) innermost = call;
  }
  return innermost;
}

/// Null unless the file is valid and mentions the word.
ModulePointer parseIfMentioning(const std::string& path, std::string_view word) {
  try {
    const SourcePointer source = SourceFile::read(path);
    return mentionsWord(source->text(), word) ? ParsedModule::parse(source) : nullptr;
  } catch (const InputError&) {
    return nullptr;
  }
}

CalleePlace findImported(const std::string& caller, const std::string& target,
                         const std::string& folder, const std::function<bool()>& cancelled) {
  CallGraph graph;
  graph.add(caller, {});
  std::vector<std::vector<CalleePlace>> places(1);
  const std::string package = target.substr(0, target.find('.'));
  for (const std::string& path : pythonFilesAt({folder}, cancelled)) {
    if (cancelled && cancelled()) break;
    if (path.find(package) == std::string::npos) continue;
    const ModulePointer module = parseIfMentioning(path, target.substr(target.rfind('.') + 1));
    if (!module) continue;
    CallOutline outline;
    places.emplace_back();
    for (const FunctionEntry& function : module->functions()) {
      outline.functions.push_back({function.name});
      places.back().push_back({path, function.line});
    }
    graph.add(path, std::move(outline));
  }
  if (const auto found = graph.find(target, 0)) return places[found->first][found->second];
  return {.problem = fmt::format("{} is not a function in {}.", target, folder)};
}

}  // namespace

CalleePlace findCallee(const ModulePointer& module, uint32_t offset, const std::string& folder,
                       const std::function<bool()>& cancelled) {
  const ModuleIndex index(module);
  const SourceFile& source = module->source();
  const Node* call = innermostCallAt(index, offset);
  if (call == nullptr) return {.problem = "Put the caret on a call first."};
  const Referent callee = index.calleeOf(call);
  if (callee.definition != nullptr) {
    return {source.path(), source.lines().lineOf(callee.definition->origin.begin)};
  }
  if (callee.path.starts_with("tensorflow.")) {
    return {.problem = "AutoGraph does not convert TensorFlow's own functions."};
  }
  if (!callee.path.empty() && !folder.empty()) {
    return findImported(source.path(), callee.path, folder, cancelled);
  }
  return {.problem = index.resolve(call->func()).definition != nullptr
                         ? "AutoGraph does not convert constructors."
                         : "The file does not show which function this calls."};
}

}  // namespace aglens::check
