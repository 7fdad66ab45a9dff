#pragma once

#include <optional>
#include <string>

#include "recording/recording.h"
#include "syntax/parsed_module.h"

namespace aglens::recording {

/// The function whose `def` or `lambda` is on a line. It is unset if there is none, or if several
/// lambdas share the line.
std::optional<syntax::FunctionEntry> functionOnLine(const syntax::ParsedModule& module, int line);

/// What aglens and TensorFlow each made of a function. Both are printed alike, with the names that
/// TensorFlow leaves in no fixed order sorted. Either is empty if that one refuses the function.
struct GeneratedCode {
  std::string ours;
  std::string theirs;

  [[nodiscard]] bool differs() const { return ours != theirs; }
};

/// `theirs` has TensorFlow's factories around it.
GeneratedCode compareGeneratedCode(const std::string& ours, const std::string& theirs,
                                   Versions versions);
GeneratedCode compareGeneratedCode(const syntax::ModulePointer& module,
                                   const syntax::FunctionEntry& function,
                                   const Conversion& conversion);

}  // namespace aglens::recording
