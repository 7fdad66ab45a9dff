#pragma once

#include <functional>

#include "pages/held_code.h"
#include "replay/replay.h"

namespace aglens::pages {

/// Every step of a replay with its variables, for resources/page/replay_view.js. `graphOf` gives
/// the page's index for the graph of a trace that has one.
Json replayData(const replay::Replay& replay, HeldCode& held,
                const std::function<size_t(size_t trace)>& graphOf);

}  // namespace aglens::pages
