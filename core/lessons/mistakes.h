#pragma once

#include <functional>
#include <vector>

#include "text/diagnostic.h"

namespace aglens::lessons {

/// All that is wrong with a lesson, a line for each mistake. Its diagnostic is the first.
class LessonError : public InputError {
 public:
  explicit LessonError(const std::vector<Diagnostic>& mistakes);

  [[nodiscard]] const char* what() const noexcept override { return all_.what(); }

 private:
  /// Unlike a string, it is copied without throwing.
  std::runtime_error all_;
};

/// Collects the mistakes in one lesson's file, so that its teacher hears of all at once.
class Mistakes {
 public:
  explicit Mistakes(std::string path) : path_(std::move(path)) {}

  void add(int line, std::string message, int column = 1);
  /// If `work` throws InputError, that is a mistake on `line`, and the result is false.
  bool attempt(int line, const std::function<void()>& work);

  /// In the order of the lines.
  [[nodiscard]] const std::vector<Diagnostic>& all() const { return all_; }
  /// Throws LessonError.
  void throwIfAny() const;

 private:
  std::string path_;
  std::vector<Diagnostic> all_;
};

}  // namespace aglens::lessons
