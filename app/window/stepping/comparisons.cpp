#include "app/window/stepping/comparisons.h"

#include "app/window/stepping/step_commands.h"
#include "program/python_program.h"

namespace aglens::window {

Comparisons::Comparisons(Document& document, const Files& files, Tasks& tasks, Commands& commands,
                         Messages& messages)
    : document_(document), tasks_(tasks) {
  using Mode = Arrangement::Mode;
  const auto compareWithStage = [&document](int stage) {
    if (!document.hasFrames()) return;
    const Trace& trace = *document.trace();
    document.arrange([&](Arrangement& arrangement) {
      arrangement.mode = Mode::TwoStages;
      arrangement.comparedStage = trace.stages()[trace::stopAtStage(trace, stage).stage].name;
    });
  };
  commands.bindList("compare.with-stage", [&document, compareWithStage] {
    return stageItems(document, compareWithStage);
  });

  const auto hasFrames = [&document] { return document.hasFrames(); };
  const auto keep = [this, &messages] {
    show("Kept", document_.trace());
    messages.showStatus("Now edit the source or change an option");
  };
  const auto withSaved = [this, &files] {
    compareWith("As saved", files.saved(), document_.kind(), document_.options());
  };
  const auto withDefaults = [this] {
    compareWith("Default options", document_.tracedSource(), document_.kind(), {});
  };
  const auto stop = [&document] {
    document.arrange([](Arrangement& arrangement) { arrangement.mode = Mode::Step; });
  };
  const auto isComparing = [&document] {
    const Mode mode = document.arrangement().mode;
    return mode == Mode::TwoConversions || mode == Mode::TwoStages;
  };
  commands.bind("compare.keep", {keep, hasFrames});
  commands.bind("compare.with-saved", {withSaved, hasFrames});
  commands.bind("compare.with-defaults",
                {.run = withDefaults, .isEnabled = hasFrames, .only = &program::kPython});
  commands.bind("compare.stop", {stop, isComparing});
}

void Comparisons::compareWith(const std::string& name, const SourcePointer& source,
                              const DocumentKind& kind, const Options& options) {
  if (!document_.hasFrames()) return;
  const auto work = [=, this, shown = document_.shown()](const Tasks::Progress& /*progress*/) {
    const ProgramPointer other = kind.parse(source, options.versions);
    const int entry = program::sameEntryIn(*other, shown);
    const TracePointer trace = entry < 0 ? nullptr : other->trace(entry, options);
    if (!trace || trace->stages().empty()) {
      throw InputError({"The other side has no code for " + shown.get()->name + '.'});
    }
    return [this, name, trace, shown] {
      // The user may have gone on to something else meanwhile.
      if (document_.hasFrames() && document_.shown().get()->name == shown.get()->name &&
          document_.tracedSource()->path() == shown.program->source()->path()) {
        show(name, trace);
      }
    };
  };
  tasks_.add({"Comparing…", "Nothing was compared.", work});
}

void Comparisons::show(const std::string& name, const TracePointer& other) {
  document_.arrange([&](Arrangement& arrangement) {
    arrangement.mode = Arrangement::Mode::TwoConversions;
    arrangement.otherTrace = other;
    arrangement.otherName = name;
  });
  // At the start, the two have had little chance to differ.
  if (document_.stop() == Stop{}) document_.goTo(trace::lastStop(*document_.trace()));
}

}  // namespace aglens::window
