#include "app/window/stepping/option_commands.h"

#include <algorithm>

#include <QLabel>

#include "program/python_program.h"
#include "semantic/features.h"
#include "syntax/version_table.h"
#include "views/widgets/qt_text.h"

namespace aglens::window {
namespace {

void bindOptionSwitch(Commands& commands, CommandId id, Document& document, bool Options::*option) {
  const auto flip = [&document, option] {
    Options options = document.options();
    options.*option = !(options.*option);
    document.setOptions(options);
  };
  commands.bind(id, {.run = flip,
                     .isOn = [&document, option] { return document.options().*option; },
                     .only = &program::kPython});
}

std::vector<ListItem> featureItems(Document& document) {
  std::vector<ListItem> items;
  if (&document.language() != &program::kPython) return items;
  for (const Feature feature : semantic::kFeatures) {
    const auto flip = [&document, feature] {
      Options options = document.options();
      if (options.features.erase(feature) == 0) options.features.insert(feature);
      document.setOptions(options);
    };
    items.push_back({.key = toQt(semantic::nameOf(feature)),
                     .run = flip,
                     .isOn = document.options().features.contains(feature)});
  }
  return items;
}

std::vector<ListItem> versionItems(Document& document, const syntax::Product& product) {
  std::vector<ListItem> items;
  if (&document.language() != &program::kPython) return items;
  const Version current =
      std::clamp(document.options().versions.*product.version, product.oldest, product.newest);
  for (const Version version : syntax::knownVersionsOf(product)) {
    const auto choose = [&document, &product, version] {
      Options options = document.options();
      options.versions.*product.version = version;
      document.setOptions(options);
    };
    items.push_back(
        {.key = toQt(syntax::spellingOf(version)), .run = choose, .isOn = version == current});
  }
  return items;
}

QString optionSummary(const Document& document) {
  QStringList parts{toQt(document.kind().authority(document.options().versions))};
  if (const ProgramPointer& shown = document.program()) {
    for (const std::string& phrase : shown->describeOptions(document.entry(), document.options()))
      parts << toQt(phrase);
  }
  return parts.join("  ·  ");
}

}  // namespace

void bindOptionCommands(Commands& commands, Document& document, QStatusBar& statusBar) {
  bindOptionSwitch(commands, "options.recursive", document, &Options::recursive);
  bindOptionSwitch(commands, "options.guard-side-effects", document, &Options::guardSideEffects);
  commands.bindList("options.feature", [&document] { return featureItems(document); });
  commands.bindList("options.tensorflow-version",
                    [&document] { return versionItems(document, syntax::kTensorFlow); });
  commands.bindList("options.python-version",
                    [&document] { return versionItems(document, syntax::kPython); });

  auto* summary = new QLabel;
  summary->setTextFormat(Qt::PlainText);
  summary->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  statusBar.addWidget(summary, 1);
  document.follow(summary, Change::Result,
                  [&document, summary] { summary->setText(optionSummary(document)); });
}

}  // namespace aglens::window
