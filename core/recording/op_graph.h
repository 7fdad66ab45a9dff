#pragma once

#include "recording/recording.h"
#include "text/vocabulary.h"

namespace aglens::recording {

/// One output of an op.
struct TensorRef {
  size_t op = 0;
  size_t output = 0;

  auto operator<=>(const TensorRef&) const = default;
};

struct Op {
  /// Unique only within its body.
  std::string name;
  std::string type;
  size_t body = 0;
  /// They lie in the same body, but may come later in it, and may form a cycle.
  std::vector<TensorRef> inputs;
  std::vector<size_t> controlInputs;
  /// Into `OpGraph::tensors`.
  std::vector<size_t> outputs;
  /// The innermost frame of the user's that made it.
  std::optional<size_t> frame;
  /// Into `OpGraph::attributes`.
  size_t attributes = 0;
  /// The step of the trace's replay in which it was made. The reader does not check its range.
  std::optional<size_t> step;
  /// Those of an If, a While or a Case.
  std::vector<size_t> bodies;
  /// The trace whose graph it calls.
  std::optional<size_t> callee;
  /// Whether it stands for a tensor or a variable from outside the function.
  bool isCaptured = false;
  /// A captured variable's name, and what it holds.
  std::string variable;
  size_t holds = 0;
};

/// The ops of one trace, as TensorFlow's concrete function has them.
struct OpGraph {
  /// The function itself, which is the first; a branch; or the condition or the body of a loop.
  struct Body {
    enum class Role : uint8_t { Function, Then, Else, Condition, Loop, Case, Unfinished };

    Role role = Role::Function;
    /// It comes before all the body's ops. A body that an exception ended has none.
    std::optional<size_t> owner;
    /// Its placeholders.
    std::vector<size_t> inputs;
    std::vector<TensorRef> outputs;
  };

  struct Frame {
    /// It comes before this one.
    std::optional<size_t> caller;
    Site site;
  };

  using Attributes = std::map<std::string, std::string>;

  /// Body by body, and in each in the order in which they were made.
  std::vector<Op> ops;
  std::vector<Body> bodies;
  std::vector<Frame> frames;
  /// The frame that asked for the trace.
  std::optional<size_t> outside;
  /// As in "float32[16, 8]".
  std::vector<std::string> tensors;
  std::vector<Attributes> attributes;

  [[nodiscard]] const std::string& typeOf(TensorRef tensor) const {
    return tensors[ops[tensor.op].outputs[tensor.output]];
  }
  /// As TensorFlow writes it: "mul:0".
  [[nodiscard]] std::string nameOf(TensorRef tensor) const;
  /// The op whose body holds it.
  [[nodiscard]] std::optional<size_t> parentOf(size_t op) const {
    return bodies[ops[op].body].owner;
  }
  /// The frames that led to `frame` within the trace, outermost first. Of very many, the last.
  [[nodiscard]] std::vector<Site> stackOf(std::optional<size_t> frame) const;
  /// The innermost of those, for an op.
  [[nodiscard]] Site siteOf(size_t op) const;
  /// A small constant as Python prints it; otherwise empty.
  [[nodiscard]] std::string valueOf(size_t op) const;
};

/// Reads a `graph` event. Throws Damage.
OpGraph readOpGraph(const Json& event, const Recording& run);

}  // namespace aglens::recording
