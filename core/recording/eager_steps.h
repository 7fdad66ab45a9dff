#pragma once

#include "recording/recording.h"

// Brings the steps of an eager run into the recording of the same program with graphs.

namespace aglens::recording {

/// A call whose eager steps would stand beside those of a trace.
struct EagerWish {
  size_t trace = 0;
  std::string request;
  /// As `Steps::call`.
  int64_t call = 0;
};

/// The calls that made the traces which have steps.
std::vector<EagerWish> wishesForTraces(const Recording& run);
/// A later call of a graph, and those of the `tf.function`s inside it. It is one of `run.results`.
std::vector<EagerWish> wishesForCall(const Recording& run, const Result& call);
/// The list that the recorder is given.
Json requestsOf(const std::vector<EagerWish>& wishes);

/// The events to append to `run`, given the text of the eager run's recording.
std::vector<Json> eagerStepEvents(const Recording& run, const std::vector<EagerWish>& wishes,
                                  std::string_view eagerText);

}  // namespace aglens::recording
