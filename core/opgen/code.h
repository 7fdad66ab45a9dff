#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "opgen/op.h"
#include "text/span.h"

namespace aglens::opgen {

/// A stretch of code that is there because of one part of the op.
struct Cause {
  Span range;
  Part part;
};

class Code;

/// Borrowed text on its way into Code, from any of the things that are written.
struct Term {
  // NOLINTBEGIN(*-explicit-*)
  Term(const char* literal) : text(literal) {}
  Term(std::string_view view) : text(view) {}
  Term(const std::string& string) : text(string) {}
  Term(const Code& code);
  /// Its name as a parameter.
  Term(const Member& member) : text(member.parameter), part(member.part) {}
  // NOLINTEND(*-explicit-*)

  std::string_view text;
  std::span<const Cause> causes;
  /// The cause of all of it.
  std::optional<Part> part;
};

inline Term causedBy(const Member& member, Term term) {
  term.part = member.part;
  return term;
}

/// Python that remembers what caused it, so that nothing has to be found again by its text.
class Code {
 public:
  using Terms = std::initializer_list<Term>;

  Code() = default;
  /// In a pattern, "$0" to "$9" stand for the terms.
  Code(std::string_view pattern, Terms terms) { add(pattern, terms); }

  Code& operator+=(const Term& term);
  Code& add(std::string_view pattern, Terms terms);
  /// Adds to a list, after ", " unless it is the first item.
  Code& addItem(std::string_view pattern, Terms terms = {});
  /// Adds `prefix`, then `rest` broken at spaces to fit the margin, in line with the prefix's end.
  void addWrapped(const Term& prefix, const Code& rest);

  [[nodiscard]] const std::string& text() const { return text_; }
  /// In the order of the text, with outer ones first.
  [[nodiscard]] const std::vector<Cause>& causes() const { return causes_; }
  [[nodiscard]] uint32_t size() const { return static_cast<uint32_t>(text_.size()); }
  void reserve(size_t bytes) { text_.reserve(bytes); }

 private:
  std::string text_;
  std::vector<Cause> causes_;
};

inline Term::Term(const Code& code) : text(code.text()), causes(code.causes()) {}

constexpr int kRightMargin = 78;

}  // namespace aglens::opgen
