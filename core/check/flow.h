#pragma once

#include <functional>
#include <vector>

#include "check/module_index.h"
#include "check/variables.h"

namespace aglens::check {

/// The order in which Python can read and write the variables of one `def`. Unlike AutoGraph's
/// graph, it lets any call raise, and a loop end without setting its target.
class Flow {
 public:
  enum class Event : uint8_t {
    Join,
    Read,
    Write,
    Delete,
    /// Something is put into the object that the variable holds.
    Store,
    /// A lambda, a generator expression or a class is made, and may run at once.
    Run,
    /// Other code runs, or the function ends. Either can read its `global` and `nonlocal` names.
    Call,
    Exit,
    /// `eval` or `locals` looks at the frame.
    Frame,
    /// An `if` or a loop begins.
    Block,
    /// A turn of a loop begins.
    Turn,
    Handler,
    /// A `for` ends with no turn at all.
    EmptyLoop,
  };
  struct Point {
    Event event = Event::Join;
    const Node* node = nullptr;
    /// For a Store, kNone means an object that outlives the function.
    int variable = kNone;
    /// For a Write or a Store, the Names and the closures whose values it may keep.
    std::vector<const Node*> sources;
    std::vector<int> next;
    std::vector<int> previous;
  };

  /// `scope` is that of a `def` among `variables`.
  Flow(const ModuleIndex& index, const Variables& variables, int scope);

  [[nodiscard]] int scope() const { return scope_; }
  /// The first is the entry.
  [[nodiscard]] const std::vector<Point>& points() const { return points_; }
  const Point& operator[](int point) const { return points_[point]; }
  [[nodiscard]] int size() const { return static_cast<int>(points_.size()); }
  /// The variables of other scopes that the function writes.
  [[nodiscard]] const std::vector<int>& shared() const { return shared_; }

  enum class Verdict : uint8_t { Continue, Stop, Found };
  using Judge = std::function<Verdict(int point)>;
  /// The shortest path from `start`, which it leaves out, to a point that is Found; or nothing.
  [[nodiscard]] std::vector<int> searchAfter(int start, const Judge& judge) const {
    return search(start, &Point::next, judge);
  }
  [[nodiscard]] std::vector<int> searchBefore(int start, const Judge& judge) const {
    return search(start, &Point::previous, judge);
  }

 private:
  class Builder;
  [[nodiscard]] std::vector<int> search(int start, std::vector<int> Point::*way,
                                        const Judge& judge) const;

  int scope_;
  std::vector<Point> points_;
  std::vector<int> shared_;
};

}  // namespace aglens::check
