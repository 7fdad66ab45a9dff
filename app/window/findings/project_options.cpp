#include "app/window/findings/project_options.h"

#include "check/settings/settings_search.h"

namespace aglens::window {
namespace {

check::ProjectSettings settingsOfProject(const QString& path) try {
  return path.isEmpty() ? check::ProjectSettings() : check::settingsFor(path.toStdString());
} catch (const InputError&) {
  return {};  // The Findings pane says what is wrong with the settings.
}

/// `given` is what the last project gave, so an option that differs from it is the user's choice.
template <typename Value>
void followUnlessChosen(Value& option, Value& given, const Value& project) {
  if (option == given) option = given = project;
}

}  // namespace

void followProjectOptions(Document& document, const Files& files, const OpenRecording& recording) {
  const auto follow = [&, given = Options()](Changes changes) mutable {
    // A recording has the options that TensorFlow used.
    if (!changes.testFlag(Change::Opened) || recording.recorded()) return;
    const check::ProjectSettings project = settingsOfProject(files.path());
    const Versions versions = project.versionsOr({});
    Options options = document.options();
    followUnlessChosen(options.features, given.features, project.features);
    for (const syntax::Product* product : syntax::kProducts) {
      followUnlessChosen(options.versions.*product->version, given.versions.*product->version,
                         versions.*product->version);
    }
    document.setOptions(options);
  };
  QObject::connect(&document, &Document::changed, &files, follow);
}

}  // namespace aglens::window
