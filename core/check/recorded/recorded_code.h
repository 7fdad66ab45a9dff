#pragma once

#include <map>
#include <string>
#include <vector>

#include "check/facts/patterns.h"
#include "check/vocabulary.h"
#include "recording/recording.h"

namespace aglens::check {

using recording::Site;

/// The files of a recording as trees, which are made when first needed. Use it under
/// `withDeepStack`. In a file or a function that aglens cannot parse, every answer is null.
class RecordedCode {
 public:
  explicit RecordedCode(const recording::Recording& recorded)
      : run(recorded), files_(recorded.files.size()) {}

  const recording::Recording& run;

  [[nodiscard]] const syntax::ModulePointer& module(size_t file) const {
    return parsed(file).module;
  }
  /// Why the file, or parts of it, could not be parsed. One that nothing has needed has none.
  [[nodiscard]] const std::vector<Diagnostic>& problems(size_t file) const {
    return files_[file].problems;
  }
  [[nodiscard]] const Model* model(Site site) const;
  /// The first statement that a line, or the heading of a compound statement, is part of.
  [[nodiscard]] const Node* statementAt(Site site) const;
  /// The innermost listed function around a line.
  [[nodiscard]] const syntax::FunctionEntry* functionAround(Site site) const;
  [[nodiscard]] int lineOf(size_t file, const Node* node) const {
    return run.files[file]->lines().lineOf(node->origin.begin);
  }
  /// A line without its indentation.
  [[nodiscard]] Span codeOn(Site site) const;

 private:
  struct File {
    bool isRead = false;
    syntax::ModulePointer module;
    std::vector<Diagnostic> problems;
    std::map<int, const Node*> statements;
  };

  const File& parsed(size_t file) const;

  mutable std::vector<File> files_;
};

/// The first node of a statement, outside the statements that it holds, that passes the test.
template <typename Test>
const Node* findInHeading(const Node* node, const Test& test) {
  const Node* found = test(node) ? node : nullptr;
  syntax::forEachChild(node, [&](const Node* child) {
    if (found == nullptr && !child->isStatement()) found = findInHeading(child, test);
  });
  return found;
}

/// The first part of an expression that is one of `places`, and is used for more than its shape,
/// its dtype or its length; or null.
template <typename Places>
const Node* findUsedValue(const Node* node, const Places& places) {
  const bool isStatic =
      (node->is(Kind::Attribute) &&
       isAnyOf(node->text, {"shape", "dtype", "get_shape", "name", "ndim", "device"})) ||
      (node->is(Kind::Call) && (node->func()->isName("len") || node->func()->isName("type") ||
                                node->func()->isName("isinstance")));
  if (isStatic) return nullptr;
  if (node->context == syntax::Context::Load && places.contains(placeText(node))) return node;
  const Node* found = nullptr;
  syntax::forEachChild(node, [&](const Node* child) {
    if (found == nullptr && !child->isStatement()) found = findUsedValue(child, places);
  });
  return found;
}

}  // namespace aglens::check
