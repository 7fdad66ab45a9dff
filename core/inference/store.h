#pragma once

#include <map>
#include <set>
#include <tuple>
#include <vector>

#include "inference/value.h"

namespace aglens::inference {

struct Bound;

/// What a cell holds, and how it got there.
struct Held {
  /// Null while the cell is unset.
  Value value = nullptr;
  Site writer;
  uint32_t written = 0;
  /// When other code last wrote a value that a join has merged into this one.
  uint32_t rivalWritten = 0;
  /// Those of the code that wrote it.
  const Bound* bounds = nullptr;
};

/// A variable, an attribute, or the contents of a container.
struct Cell {
  Held held;
  uint32_t born = 0;
  // Scratch for `Fork`.
  uint32_t visit = 0;
  uint32_t index = 0;
};

struct Write {
  Cell* cell;
  Held before;
  Held after;
};

/// What one way through the code has changed since a fork.
using Path = std::vector<Write>;

/// Changes cells, and remembers how while a fork is open.
class Store {
 public:
  [[nodiscard]] uint32_t now() const { return clock_; }
  /// A time after the birth of every cell so far.
  uint32_t tick() { return ++clock_; }
  [[nodiscard]] Cell cell(Value value = nullptr) const { return {{value}, clock_}; }
  void set(Cell& cell, Value value, Site writer) { set(cell, {value, writer, clock_}); }
  void set(Cell& cell, const Held& held);
  /// Changes what is known of the value, which is no write of the program's.
  void refine(Cell& cell, Value value);

  /// From now on, a join keeps apart the paths that replace this object. It may be null.
  void watch(const Object* object);
  /// The last write to a cell on the paths that replaced none of these watched objects.
  [[nodiscard]] Held heldBeside(const Cell& cell, std::span<const Object* const> objects) const;

 private:
  friend class Fork;

  /// A write, by its cell, time and place, and an object that the path of that write replaced.
  using Replacement = std::tuple<const Cell*, uint32_t, const Node*, const Object*>;

  /// The watched objects that a path has overwritten.
  [[nodiscard]] std::set<const Object*> replacedOn(const Path& path) const;
  /// The cells must hold what they did before the paths.
  void noteReplacements(std::span<const Path> paths);

  std::set<const Object*> watched_;
  /// What the cell holds on the other paths, which kept the object.
  std::map<Replacement, Held> otherwise_;
  std::vector<std::pair<Cell*, Held>> trail_;
  uint32_t clock_ = 0;
  uint32_t visits_ = 0;
  /// When the innermost fork was opened. A younger cell exists on one path only.
  uint32_t forked_ = 0;
};

/// A point from which several paths start. Forks nest. A path costs only what it changes.
class Fork {
 public:
  explicit Fork(Store& store);
  ~Fork();
  Fork(const Fork&) = delete;
  Fork& operator=(const Fork&) = delete;

  /// The changes since the fork.
  [[nodiscard]] Path path() const;
  /// Undoes them. This and `join` need the innermost fork.
  void rewind();
  /// Gives each cell what it may hold after any of the paths.
  void join(std::span<const Path> paths, Heap& heap);

 private:
  Store& store_;
  size_t start_;
  uint32_t outer_;
  uint32_t opened_;
};

}  // namespace aglens::inference
