#pragma once

#include "lessons/example.h"

namespace aglens::lessons {

struct Quiz {
  /// In an order that does not give the answer away. Each has its reason.
  std::vector<Option> options;
  /// Where the debugger shows the answer, if it does. `Question::then` goes before it.
  std::optional<trace::Stop> proof;
  /// Whether just one is to be picked, and not all that apply.
  bool picksOne = false;
};

/// Works a question out from the example as it now stands. Throws InputError if it cannot.
Quiz pose(const Question& question, const Example& example);
/// A question with the teacher's own choices needs no example.
Quiz poseOwn(const Question& question);

/// A reason without its links, whose lines are said to be those of the source.
RichText withoutLinks(const RichText& reason);

/// How an answer falls short. A choice that is rightly left alone earns nothing.
struct Grade {
  int missed = 0;
  int wrong = 0;

  /// `ticked` has an entry for each option.
  static Grade of(const Quiz& quiz, const std::vector<bool>& ticked);
  [[nodiscard]] bool isRight() const { return missed == 0 && wrong == 0; }
};

/// One sentence.
std::string describe(Grade grade, const Quiz& quiz);

}  // namespace aglens::lessons
