#include "lessons/mistakes.h"

#include <algorithm>

#include "text/words.h"

namespace aglens::lessons {
namespace {

std::string lineForEach(const std::vector<Diagnostic>& mistakes) {
  std::vector<std::string> lines;
  lines.reserve(mistakes.size());
  for (const Diagnostic& mistake : mistakes) lines.push_back(text::formatDiagnostic(mistake));
  return text::joined(lines, "\n");
}

}  // namespace

LessonError::LessonError(const std::vector<Diagnostic>& mistakes)
    : InputError(mistakes.front()), all_(lineForEach(mistakes)) {}

void Mistakes::add(int line, std::string message, int column) {
  const auto lineOf = [](const Diagnostic& each) { return each.location.line; };
  const auto same = std::ranges::equal_range(all_, line, {}, lineOf);
  if (std::ranges::count(same, message, &Diagnostic::message) == 0)
    all_.insert(same.end(), {std::move(message), path_, {line, column}});
}

bool Mistakes::attempt(int line, const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const InputError& error) {
    add(line, error.diagnostic().message);
    return false;
  }
}

void Mistakes::throwIfAny() const {
  if (!all_.empty()) throw LessonError(all_);
}

}  // namespace aglens::lessons
