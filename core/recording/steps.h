#pragma once

#include "recording/recording.h"

// What the user's code did, line by line, in one trace or in one eager call. The reader has checked
// each index, and a scope's parent comes before it.

namespace aglens::recording {

/// A value, and as much of what is inside it as was kept.
struct Contents {
  struct Item;

  Value value;
  /// The first ones of a container.
  std::vector<Item> items;
  /// The numbers of a tensor that has any, or those at the start of each of its axes. `corner` is
  /// their shape.
  std::vector<std::string> numbers;
  std::vector<int64_t> corner;
  /// These four are of the whole tensor. The range leaves NaN out, and is empty if there is none.
  std::string least;
  std::string most;
  int64_t nans = 0;
  int64_t infinities = 0;
};

struct Contents::Item {
  /// As it would stand between square brackets.
  std::string key;
  Contents contents;
};

/// A call, an iteration of a loop, or a branch that is traced as a graph.
struct Scope {
  enum class Kind : uint8_t { Call, Iteration, Then, Else, Guarded };

  Kind kind = Kind::Call;
  std::optional<size_t> parent;
  /// The innermost call, which may be this scope; and the number of calls around that.
  size_t call = 0;
  int depth = 0;
  /// The statement that it belongs to. A call that a library makes may have none.
  Site site;
  /// From 1: which iteration it is, or which call of its function from that statement.
  int64_t number = 0;
  /// Whether the body of a loop is traced as a graph, and whether AutoGraph then drops that graph.
  bool isGraph = false;
  bool isTrial = false;

  // For a call.
  std::string name;
  Site definition;
  /// Unset if it ran unconverted.
  std::optional<size_t> conversion;
};

struct Step {
  enum class Kind : uint8_t {
    /// No code of the user's is running.
    Library,
    Call,
    Line,
    /// A line goes on, after a call that it made.
    Resume,
    /// An `if` that a pass put around the code after a jump.
    Guard,
    Iteration,
    /// The second branch of a graph's `if` begins.
    Else,
    /// A statement has become a graph op.
    End,
    /// It stands for steps that were left out.
    Gap,
  };
  enum class Statement : uint8_t { None, If, For, While };

  /// A variable, and its index among the values. That is unset if the variable is gone.
  using Change = std::pair<std::string, std::optional<size_t>>;

  Kind kind = Kind::Line;
  /// Unset outside every call, and so is the site.
  std::optional<size_t> scope;
  Site site;
  /// The line of its conversion's generated code, or 0.
  int generatedLine = 0;
  int64_t ops = 0;
  /// Since the previous step of its call, up to its own end.
  std::vector<Change> changes;
  /// The variables that it assigned. What is returned has the name "return".
  std::vector<std::string> made;
  /// The type of the exception that it raised.
  std::string raised;
  /// Those that began during it.
  std::vector<size_t> traces;

  /// That of a statement or a heading of several lines. For an End, that of the whole statement.
  int lastLine = 0;

  // For the heading of a statement. An End has the first two.
  Statement statement = Statement::None;
  /// The variable that a guard tests.
  std::string flag;
  /// The condition, or what is iterated over. Only converted code tells it.
  std::optional<size_t> test;
  bool becameGraph = false;
  /// The branch that Python took.
  std::optional<bool> truth;
  int64_t iterations = 0;
  /// Whether there were more iterations than that, which were not followed.
  bool isCut = false;
};

struct Steps {
  std::vector<Scope> scopes;
  std::vector<Contents> values;
  std::vector<Step> steps;
  /// Whether code that ran very often was no longer followed.
  bool isCut = false;
  /// For eager steps: 0 for the call that made the trace, or else which call from its line it was.
  int64_t call = 0;
};

/// The word that the format has for it.
std::string_view nameOf(Step::Kind kind);
/// `trace` is the one that they belong to. Throws Damage.
Steps readSteps(const Json& event, const Recording& run, size_t trace);

}  // namespace aglens::recording
