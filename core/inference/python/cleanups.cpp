#include "inference/python/cleanups.h"

namespace aglens::inference {

bool executeWithCleanup(State& state, const std::function<bool()>& body,
                        const std::function<bool()>& cleanup) {
  Cleanup pending{cleanup, state.context, state.active->exits, state.active->cleanup};
  bool continues = false;
  {
    const Restore innermost(state.active->cleanup, &pending);
    continues = body();
  }
  // If every path has jumped or raised, the state is no longer that of any of them.
  if (!continues && pending.hasRun) return false;
  return cleanup() && continues;
}

bool executeCleanups(State& state, const LoopExits* loop) {
  Activation& active = *state.active;
  const Restore context(state.context);
  const Restore pending(active.cleanup);
  const Restore exits(active.exits);
  const Guard guard = state.context.guard;
  // Each jump follows them anew, so the fuel must bound that.
  while (active.cleanup != nullptr && state.fuel >= 0 &&
         (loop == nullptr || active.cleanup->loop == loop)) {
    Cleanup& cleanup = *std::exchange(active.cleanup, active.cleanup->outer);
    cleanup.hasRun = true;
    active.exits = cleanup.loop;
    state.context = cleanup.context;
    state.context.guard = guard;
    if (!cleanup.run()) return false;
  }
  return true;
}

}  // namespace aglens::inference
