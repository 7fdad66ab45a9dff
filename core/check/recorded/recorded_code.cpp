#include "check/recorded/recorded_code.h"

#include <utility>

namespace aglens::check {

const RecordedCode::File& RecordedCode::parsed(size_t file) const {
  File& known = files_[file];
  if (std::exchange(known.isRead, true)) return known;
  try {
    known.module = syntax::ParsedModule::parseEdited(run.files[file]);
  } catch (const InputError& error) {
    known.problems.push_back(error.diagnostic());
    return known;
  }
  for (const syntax::SkippedCode& code : known.module->skipped())
    known.problems.push_back(code.error);
  const text::LineTable& lines = run.files[file]->lines();
  syntax::forEachNode(known.module->root(), [&](const Node* node) {
    if (!node->isStatement()) return;
    const int first = lines.lineOf(node->origin.begin);
    const int last = node->holdsBlock() && !node->body().empty()
                         ? lines.lineOf(node->body().front()->origin.begin) - 1
                         : lines.lineOf(std::max(node->origin.end, 1U) - 1);
    // In `def f(x): return x`, what runs on the line is the body.
    if (node->is(Kind::Match) || (node->isFunction() && last < first)) return;
    for (int line = first; line <= std::max(first, last); ++line)
      known.statements.try_emplace(line, node);
  });
  return known;
}

const Model* RecordedCode::model(Site site) const {
  return site && module(site.file) ? &Model::of(*module(site.file)) : nullptr;
}

const Node* RecordedCode::statementAt(Site site) const {
  if (!site) return nullptr;
  const std::map<int, const Node*>& statements = parsed(site.file).statements;
  const auto found = statements.find(site.line);
  return found == statements.end() ? nullptr : found->second;
}

const syntax::FunctionEntry* RecordedCode::functionAround(Site site) const {
  if (!site || !module(site.file)) return nullptr;
  const syntax::FunctionEntry* innermost = nullptr;
  const uint32_t offset = codeOn(site).begin;
  for (const syntax::FunctionEntry& function : module(site.file)->functions()) {
    if (function.span.contains(offset) || function.line == site.line) innermost = &function;
  }
  return innermost;
}

Span RecordedCode::codeOn(Site site) const {
  const SourceFile& file = *run.files[site.file];
  Span line = file.lines().line(site.line);
  line.begin = static_cast<uint32_t>(
      std::min<size_t>(file.text().find_first_not_of(" \t", line.begin), line.end));
  return line;
}

}  // namespace aglens::check
