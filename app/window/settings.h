#pragma once

#include <memory>

#include <QString>

class QSettings;

namespace aglens {

/// The settings in a folder. Those of a newer version are left as they are: defaults that do not
/// last stand in for them, and `problem` says so.
std::unique_ptr<QSettings> openSettings(const QString& folder, QString& problem);

/// Removes the layout and the preferences. What the user has built up stays: lesson progress, saved
/// calls, the choice of interpreter and recent files.
void clearSettings(QSettings& settings);

}  // namespace aglens
