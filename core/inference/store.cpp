#include "inference/store.h"

#include <utility>

#include "inference/facts.h"

namespace aglens::inference {
namespace {

/// Adds those of `wanted` that a value is, may be, or has among its items.
void collectObjects(Value value, const std::set<const Object*>& wanted,
                    std::set<const Object*>& found, int depth = 0) {
  // As deep as one of several functions in a dict.
  constexpr int kDeepestItem = 3;
  if (value == nullptr) return;
  if (value->object != nullptr && wanted.contains(value->object)) found.insert(value->object);
  if (depth == kDeepestItem) return;
  for (const Value item : value->items) collectObjects(item, wanted, found, depth + 1);
}

/// The last write to a cell on any of the paths, or else before them.
Held lastWriteOn(std::span<const Path* const> paths, const Cell* cell) {
  Held last = cell->held;
  for (const Path* path : paths) {
    const auto write = std::ranges::find(*path, cell, &Write::cell);
    if (write != path->end() && write->after.written >= last.written) last = write->after;
  }
  return last;
}

/// Whether they come from the same outcomes of the same tests.
bool areSameBounds(const Bound* one, const Bound* other) {
  if (one == other || one == nullptr || other == nullptr) return one == other;
  return one->source == other->source && one->least == other->least && one->most == other->most &&
         areSameBounds(one->outer, other->outer);
}

/// The write that is shown for a cell stands for a hidden one too.
void noteRival(Held& shown, const Held& hidden) {
  const bool isRival = hidden.writer != shown.writer || !areSameBounds(hidden.bounds, shown.bounds);
  shown.rivalWritten = std::max(shown.rivalWritten, isRival ? hidden.written : hidden.rivalWritten);
}

}  // namespace

void Store::set(Cell& cell, const Held& held) {
  if (cell.born < forked_) trail_.emplace_back(&cell, cell.held);
  cell.held = held;
}

void Store::refine(Cell& cell, Value value) {
  Held held = cell.held;
  held.value = value;
  set(cell, held);
}

void Store::watch(const Object* object) {
  if (object != nullptr) watched_.insert(object);
}

Held Store::heldBeside(const Cell& cell, std::span<const Object* const> objects) const {
  Held held = cell.held;
  const auto goesBack = [&](const Object* object) {
    const auto other = otherwise_.find({&cell, held.written, held.writer.node, object});
    if (other != otherwise_.end()) held = other->second;
    return other != otherwise_.end();
  };
  // Writes of the same time may lead to each other.
  for (size_t step = 0; step < otherwise_.size(); ++step) {
    if (std::ranges::none_of(objects, goesBack)) break;
  }
  return held;
}

std::set<const Object*> Store::replacedOn(const Path& path) const {
  std::set<const Object*> replaced;
  for (const Write& write : path) {
    std::set<const Object*> before;
    collectObjects(write.before.value, watched_, before);
    if (before.empty()) continue;
    std::set<const Object*> kept;
    collectObjects(write.after.value, before, kept);
    for (const Object* object : before) {
      if (!kept.contains(object)) replaced.insert(object);
    }
  }
  return replaced;
}

void Store::noteReplacements(std::span<const Path> paths) {
  if (paths.size() < 2 || watched_.empty()) return;
  std::map<const Object*, std::set<const Path*>> replacing;
  for (const Path& path : paths) {
    for (const Object* object : replacedOn(path)) replacing[object].insert(&path);
  }
  for (const auto& [object, replacers] : replacing) {
    std::vector<const Path*> keepers;
    for (const Path& path : paths) {
      if (!replacers.contains(&path)) keepers.push_back(&path);
    }
    if (keepers.empty()) continue;
    for (const Path* path : replacers) {
      for (const auto& [cell, before, after] : *path) {
        const Held other = lastWriteOn(keepers, cell);
        if (other.written != after.written || other.writer != after.writer)
          otherwise_[{cell, after.written, after.writer.node, object}] = other;
      }
    }
  }
}

Fork::Fork(Store& store)
    : store_(store), start_(store.trail_.size()), outer_(store.forked_), opened_(store.tick()) {
  store.forked_ = opened_;
}

Fork::~Fork() {
  store_.forked_ = outer_;
  auto& trail = store_.trail_;
  const uint32_t visit = ++store_.visits_;
  // The outer forks need only the first old value of each cell that they know.
  const auto isNeedless = [&](const std::pair<Cell*, Held>& entry) {
    return entry.first->born >= outer_ || std::exchange(entry.first->visit, visit) == visit;
  };
  trail.erase(std::remove_if(trail.begin() + start_, trail.end(), isNeedless), trail.end());
}

Path Fork::path() const {
  Path path;
  const uint32_t visit = ++store_.visits_;
  for (const auto& [cell, before] : std::span(store_.trail_).subspan(start_)) {
    if (cell->born < opened_ && std::exchange(cell->visit, visit) != visit)
      path.push_back({cell, before, cell->held});
  }
  return path;
}

void Fork::rewind() {
  for (auto& trail = store_.trail_; trail.size() > start_; trail.pop_back()) {
    if (trail.back().first->born < opened_) trail.back().first->held = trail.back().second;
  }
}

void Fork::join(std::span<const Path> paths, Heap& heap) {
  struct Joined {
    Cell* cell;
    Held held;
    size_t paths = 0;
  };
  rewind();
  store_.noteReplacements(paths);
  std::vector<Joined> cells;
  const uint32_t visit = ++store_.visits_;
  for (const Path& path : paths) {
    for (const auto& [cell, before, after] : path) {
      if (std::exchange(cell->visit, visit) != visit) {
        cell->index = cells.size();
        cells.push_back({cell});
      }
      Joined& joined = cells[cell->index];
      const Value value = heap.join(joined.held.value, after.value);
      const Held hidden =
          after.written >= joined.held.written ? std::exchange(joined.held, after) : after;
      noteRival(joined.held, hidden);
      joined.held.value = value;
      ++joined.paths;
    }
  }
  for (Joined& joined : cells) {
    if (joined.paths < paths.size()) {
      joined.held.value = heap.join(joined.cell->held.value, joined.held.value);
      noteRival(joined.held, joined.cell->held);
    }
    store_.set(*joined.cell, joined.held);
  }
}

}  // namespace aglens::inference
