#pragma once

#include <optional>

#include "check/finding.h"

namespace aglens::check {

/// What a rule says of one place. The checker adds the rule's code and the location.
struct Report {
  Span span;
  Blame blame;
  RichText message;
  RichText advice;
  Fix fix;
  std::vector<Evidence> evidence;
  /// Unset for the rule's own.
  std::optional<Severity> severity;
  /// It rests on a guess, such as that a value is a tensor, that a function is traced or that a
  /// line is reached. Only `--all` gives it, as a note.
  bool isConditional = false;
  /// The guess is that a condition, which may well be a guard, lets the program get there.
  bool isHeldBack = false;

  void holdBack() { isConditional = isHeldBack = true; }
};

}  // namespace aglens::check
