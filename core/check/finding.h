#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "aglens/options.h"
#include "text/source_file.h"
#include "trace/rich_text.h"

namespace aglens::check {

enum class Severity : uint8_t {
  /// A small cost, or what rests on a guess, such as that a value is a tensor.
  Note,
  /// The result, the output or the speed can differ from that of eager execution.
  Warning,
  /// The function is not converted, or tracing raises an exception.
  Error,
};

constexpr std::string_view nameOf(Severity severity) {
  if (severity == Severity::Error) return "error";
  return severity == Severity::Warning ? "warning" : "note";
}

/// The location in a function's conversion where a finding comes about.
struct Blame {
  /// Empty if the function is not converted that far.
  std::string_view stage;
  /// Counted from 1. It is 0 where the fault is what the stage leaves undone.
  int step = 0;
};

/// Replaces a range of the finding's file.
struct Edit {
  Span span;
  std::string text;
};

/// A change that removes a finding. It has no edits where aglens knows of none.
struct Fix {
  enum class Safety : uint8_t {
    /// The eager result stays as it is.
    Safe,
    Unsafe,
  };

  Safety safety = Safety::Unsafe;
  std::vector<Edit> edits;
};

/// One fact on which a finding rests. It may be in another file than the finding.
struct Evidence {
  SourcePointer source;
  Span span;
  RichText text;
};

struct Finding {
  /// Stable: comments, flags and other tools refer to it.
  std::string_view code;
  Severity severity = Severity::Note;
  Span span;
  text::Location location;
  text::Location end;
  /// The function whose conversion it is about, and the line of its `def`.
  std::string function;
  int functionLine = 0;
  /// The consequence, in the user's own names.
  RichText message;
  /// A way to write it safely. A refusal's message has its own.
  RichText advice;
  Blame blame;
  /// The features that the function gets from its caller, or from a call of `tf.function`.
  std::set<Feature> inherited;
  Fix fix;
  std::vector<Evidence> evidence;
};

/// The name of a lambda that is not assigned to a variable.
constexpr std::string_view kAnonymous = "<lambda>";
/// The name for code that is in no function.
constexpr std::string_view kTopLevel = "<module>";

}  // namespace aglens::check
