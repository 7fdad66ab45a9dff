#include "opgen/model/python_names.h"

#include <algorithm>

#include "text/words.h"

namespace aglens::opgen {
namespace {

/// Words, given with spaces between them. Most names are ruled out by their length and first
/// letter.
class WordSet {
 public:
  explicit WordSet(std::string_view words) {
    for (const std::string_view word : text::split(words, ' ')) {
      byLength_.resize(std::max(byLength_.size(), word.size() + 1));
      byLength_[word.size()].push_back(word);
    }
  }

  [[nodiscard]] bool contains(std::string_view name) const {
    return name.size() < byLength_.size() &&
           std::ranges::any_of(byLength_[name.size()], [&](std::string_view word) {
             return word.front() == name.front() && word == name;
           });
  }

 private:
  std::vector<std::vector<std::string_view>> byLength_;
};

bool isKeywordOfBothPythons(std::string_view name) {
  static const WordSet kWords(
      "False None True __debug__ and as assert break class continue def del elif else except "
      "finally for from global if import in is lambda not or pass raise return try while with "
      "yield");
  return kWords.contains(name);
}

}  // namespace

bool isNumber(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, isDigit);
}

bool isIdentifier(std::string_view text) {
  return !text.empty() && !isDigit(text.front()) && std::ranges::all_of(text, isNameCharacter);
}

bool isKeyword(std::string_view name) {
  return isKeywordOfBothPythons(name) || name == "async" || name == "await" || name == "nonlocal";
}

bool isReserved(std::string_view name) {
  static const WordSet kWords(
      "exec print ArithmeticError AssertionError AttributeError BaseException BufferError "
      "BytesWarning DeprecationWarning EOFError Ellipsis EnvironmentError Exception "
      "FloatingPointError FutureWarning GeneratorExit IOError ImportError ImportWarning "
      "IndentationError IndexError KeyError KeyboardInterrupt LookupError MemoryError NameError "
      "NotImplemented NotImplementedError OSError OverflowError PendingDeprecationWarning "
      "ReferenceError RuntimeError RuntimeWarning StandardError StopIteration SyntaxError "
      "SyntaxWarning SystemError SystemExit TabError TypeError UnboundLocalError "
      "UnicodeDecodeError UnicodeEncodeError UnicodeError UnicodeTranslateError UnicodeWarning "
      "UserWarning ValueError Warning ZeroDivisionError __doc__ __import__ __name__ __package__");
  return isKeywordOfBothPythons(name) || kWords.contains(name);
}

bool clashesWhenImported(std::string_view function) {
  static const WordSet kWords(
      // Python 2's lower-case builtins, but for round.
      "abs all any apply bin bool buffer bytearray bytes callable chr classmethod cmp coerce "
      "compile complex copyright credits delattr dict dir divmod enumerate eval execfile exit file "
      "filter float format frozenset getattr globals hasattr hash help hex id input int intern "
      "isinstance issubclass iter len license list locals long map max memoryview min next object "
      "oct open ord pow print property quit range raw_input reduce reload repr reversed set "
      "setattr slice sorted staticmethod str sum super tuple type unichr unicode vars xrange zip "
      // Functions that TensorFlow also writes in Python.
      "batch_norm_with_global_normalization clip_by_value fused_batch_norm histogram_fixed_width "
      "stack");
  return kWords.contains(function);
}

std::string avoidReserved(std::string_view name) {
  std::string result(name);
  std::ranges::replace(result, '>', '_');
  if (isReserved(result)) result += '_';
  return result;
}

std::string snakeCase(std::string_view name, Dialect dialect) {
  const bool hasNamespaces = dialect == Dialect::Tf219;
  std::string result;
  for (size_t i = 0; i < name.size(); ++i) {
    const bool startsWord = i > 0 && isUpper(name[i]) &&
                            (isLower(name[i - 1]) || (i + 1 < name.size() && isLower(name[i + 1])));
    if (startsWord && !(hasNamespaces && name[i - 1] == '>')) result += '_';
    result += hasNamespaces && name[i] == '>' ? '_' : toLower(name[i]);
  }
  return result;
}

}  // namespace aglens::opgen
