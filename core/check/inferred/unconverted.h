#pragma once

#include "check/inferred/program_inspection.h"

namespace aglens::check {

/// Why Python is left to ask for a tensor's value. One rule speaks for each.
enum class Asker : uint8_t {
  /// Conversion makes no difference.
  PlainPython,
  Comprehension,
  /// Conversion would make it work, but the function is not converted.
  KerasMethod,
  UnconvertedFunction,
};

Asker askerOf(const inference::ValueNeeded& needed);
/// Whether the operand is known to be a tensor, in a trace that the program makes.
bool isCertain(const inference::ValueNeeded& needed);

/// A clause, as in "AutoGraph does not convert constructors".
RichText whyNotConverted(const inference::Route& route);
/// "branch on", "loop over" and so on.
std::string_view actionFor(Need need);
/// What to write where conversion would have done the work.
RichText opsInPlaceOfConversion(Need need, const Node* statement);

/// Reports the first place in each function that needs a conversion which it does not get.
void reportUnconverted(const ProgramInspection& at, Asker asker);

}  // namespace aglens::check
