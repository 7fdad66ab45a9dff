#pragma once

#include <optional>
#include <string>
#include <vector>

#include "syntax/parsed_module.h"

namespace aglens::run {

/// What Python knows of a function at run time.
struct CodeObject {
  std::string name;
  /// That of its first decorator, if it has one.
  int line = 0;
  std::vector<std::string> parameters;
  std::vector<std::string> freeNames;
};

/// The user's file followed by the calls, so that a lambda in a call has a source like any other.
class Script {
 public:
  struct Call {
    std::string text;
    int line = 0;
  };

  Script(const ModulePointer& file, const std::vector<std::string>& calls);

  /// The file alone, with a notebook's magics turned into `pass`.
  [[nodiscard]] const std::string& runnableSource() const { return runnableSource_; }
  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const std::vector<Call>& calls() const { return calls_; }
  /// It holds the calls only if they have a lambda. Spans of the file are good in it.
  [[nodiscard]] const ModulePointer& module() const { return module_; }

  /// Any `def` or lambda; but none if two lambdas fit, since TensorFlow then converts neither.
  [[nodiscard]] std::optional<FunctionEntry> find(const CodeObject& code) const;

 private:
  ModulePointer module_;
  std::string runnableSource_;
  std::string text_;
  std::vector<Call> calls_;
};

/// A call for the user to complete, as in "f(x, y)" or "Model().call(x)".
std::string sampleCall(const FunctionEntry& function);

}  // namespace aglens::run
