#pragma once

#include "run/trial.h"

// Reads what the harness sends.

namespace aglens::run {

/// The frames of a function that is converted in part would be misread, so pass null for those.
void readException(const Json& exception, ReachedFunctions* functions, Outcome& outcome);
void readLoad(const Json& reply, ReachedFunctions* functions, Trial& trial);
void readCall(const Json& reply, ReachedFunctions* functions, Trial::Call& call);
void readInspection(const Json& reply, Trial::Call& call);
void readObservations(const Json& reply, ReachedFunctions& functions, Trial& trial);

}  // namespace aglens::run
