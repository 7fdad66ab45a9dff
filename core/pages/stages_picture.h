#pragma once

#include "overview/column_plan.h"

namespace aglens::pages {

/// The view of all stages as SVG. The columns that `choices` leaves open to question open as in a
/// wide window: `currentStage`, and those that change the most.
std::string stagesPicture(overview::StageTable table, const overview::ColumnChoices& choices,
                          int currentStage, bool hidesBoilerplate);

}  // namespace aglens::pages
