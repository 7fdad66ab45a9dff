#pragma once

#include <exception>
#include <string>
#include <vector>

#include "syntax/ast.h"

namespace aglens::analysis {

enum class RefusalKind : uint8_t {
  // Reading the function.
  Unreadable,  // Takes the reader's error.
  AsyncFunction,
  SyntaxTooNew,  // Takes the syntax.
  // The analyses.
  MangledName,  // Takes the name.
  LoopElse,     // Takes `for` or `while`.
  Generator,
  PunctuationKey,  // Takes the key.
  Match,
  TypeStatement,
  AsyncCode,
  AssignmentExpression,  // Takes its target.
  MisplacedLambda,
  JumpInClassOrAsync,
  ControlFlowInClass,
  ExpressionInClass,
  TryElseBeginsWithIf,
  UnknownBlock,
  UnknownFinallyBlock,
  UnknownFirstStatement,
  // The passes.
  DirectiveUnpacks,
  LoopOptionsOutsideLoop,
  LoopOptionsNotFirst,
  EmptyLoopOptions,
  ElementTypeWithoutVariable,
  ElementTypesDiffer,  // Takes the variable, the parameter and the two values.
  AssertMessage,
  PopFromLiteralIndex,
  MisplacedAppend,
  ChainedAssignment,
  NothingToGate,
  // Loading the result.
  DoesNotLoad,      // Takes Python's error.
  PoppedValueName,  // Takes the name.
  // The limits of aglens.
  BlocksTooDeep,    // Takes the limit.
  TooManyOperands,  // Takes the limit.
  CodeTooLarge,
};

/// Thrown wherever AutoGraph would raise. The pipeline adds the stage, and puts it into words.
struct Refused : std::exception {
  Refused(Span origin, RefusalKind kind, std::vector<std::string> arguments = {})
      : origin(origin), kind(kind), arguments(std::move(arguments)) {}

  Span origin;
  RefusalKind kind;
  std::vector<std::string> arguments;

  [[nodiscard]] const char* what() const noexcept override { return "the function is refused"; }
};

/// Throws Refused.
[[noreturn]] void refuse(const Node* node, RefusalKind kind,
                         std::initializer_list<std::string_view> arguments = {});

/// Blocks may nest this deeply, before or after conversion. CPython loads no more than 100 levels,
/// and the text of a conversion grows with the square of the depth.
constexpr int kMaxBlockNesting = 500;

/// Counts one more level of blocks while it lives, and refuses the function past the limit.
class NestingLevel {
 public:
  NestingLevel(int& depth, const Node* at);
  NestingLevel(const NestingLevel&) = delete;
  NestingLevel& operator=(const NestingLevel&) = delete;
  ~NestingLevel() { --depth_; }

 private:
  int& depth_;
};

}  // namespace aglens::analysis
