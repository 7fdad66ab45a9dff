#include "app/window/stepping/step_commands.h"

#include "app/window/replay/replay_cursor.h"
#include "trace/routine.h"
#include "views/widgets/qt_text.h"

namespace aglens::window {
namespace {

using Move = std::function<Stop(const Trace&, Stop, Direction)>;

Stop endOf(const Trace& trace, Stop /*from*/, Direction direction) {
  return direction == Direction::Forward ? trace::lastStop(trace) : Stop{};
}

/// Binds the commands that move, which go on from the conversion into the replay of tracing.
class MoveBinder {
 public:
  using Stage = ReplayCursor::Stage;

  MoveBinder(Commands& commands, Document& document, ReplayCursor& replay)
      : commands_(commands), document_(document), replay_(replay) {}

  /// Without `inReplay`, the two commands move by stages there.
  void bind(CommandId forward, CommandId backward,
            const std::function<void(Direction)>& inConversion,
            std::optional<ReplayCursor::Move> inReplay) const {
    for (const Direction direction : {Direction::Forward, Direction::Backward}) {
      const auto run = [=, *this] {
        if (replay_.isActive()) return moveInReplay(inReplay, direction);
        // A key that is pressed just after an edit applies to the edit's result.
        document_.whenReady([=, *this] {
          if (movesInConversion(direction)) return inConversion(direction);
          if (entersReplay(direction)) enterReplay();
        });
      };
      const auto leadsAnywhere = [=, *this] {
        if (!replay_.isActive()) return movesInConversion(direction) || entersReplay(direction);
        if (direction == Direction::Backward) return true;
        return inReplay ? replay_.canMove(direction) : replay_.stage() == Stage::Tracing;
      };
      commands_.bind(direction == Direction::Forward ? forward : backward, {run, leadsAnywhere});
    }
  }

 private:
  [[nodiscard]] bool movesInConversion(Direction direction) const {
    return document_.hasFrames() && document_.stop() != endOf(*document_.trace(), {}, direction);
  }

  [[nodiscard]] bool entersReplay(Direction direction) const {
    return direction == Direction::Forward && replay_.replay() != nullptr && replay_.isOffered();
  }

  void enterReplay() const { replay_.goToStage(Stage::Tracing); }

  void moveInReplay(std::optional<ReplayCursor::Move> move, Direction direction) const {
    if (move && replay_.canMove(direction)) return replay_.move(*move, direction);
    if (direction == Direction::Forward) return replay_.goToStage(Stage::Graph);
    const bool leaves = move || replay_.stage() == Stage::Tracing;
    replay_.goToStage(leaves ? Stage::Conversion : Stage::Tracing);
  }

  Commands& commands_;
  Document& document_;
  ReplayCursor& replay_;
};

using NameLister = Breakpoints::Names (*)(const Trace&);

Breakpoints::Names stagesToBreakOn(const Trace& trace) {
  Breakpoints::Names names;
  for (const StageInfo& stage : trace.stages()) names.insert(stage.name);
  return names;
}

Breakpoints::Names rulesToBreakOn(const Trace& trace) {
  Breakpoints::Names names;
  for (const StepInfo& step : trace.steps()) names.emplace(step.rule);
  return names;
}

Breakpoints::Names variablesToBreakOn(const Trace& trace) {
  Breakpoints::Names names;
  for (int step = 1; step <= trace::stepCount(trace); ++step) {
    for (const std::string& name : trace.variables(step)) names.insert(name);
  }
  return names;
}

void bindBreakpointList(Commands& commands, CommandId id, Document& document, NameLister list,
                        Breakpoints::Names Breakpoints::*set) {
  const auto items = [&document, list, set] {
    const Breakpoints::Names& chosen = document.breakpoints().*set;
    Breakpoints::Names names = chosen;
    if (document.trace()) names.merge(list(*document.trace()));
    std::vector<ListItem> found;
    found.reserve(names.size());
    for (const std::string& name : names) {
      found.push_back({.key = toQt(name),
                       .run = [&document, set, name] { document.toggleBreakpoint(set, name); },
                       .isOn = chosen.contains(name)});
    }
    return found;
  };
  commands.bindList(id, items, "No step has one");
}

}  // namespace

std::vector<ListItem> stageItems(const Document& document,
                                 const std::function<void(int stage)>& run) {
  std::vector<ListItem> items;
  if (!document.trace()) return items;
  for (const StageInfo& stage : document.trace()->stages()) {
    items.push_back({.key = toQt(stage.name),
                     .run = [run, index = static_cast<int>(items.size())] { run(index); }});
  }
  return items;
}

void bindStepCommands(Commands& commands, Document& document, const SourceEditor& source,
                      ReplayCursor& replay) {
  using InReplay = ReplayCursor::Move;
  const MoveBinder moves(commands, document, replay);
  const auto by = [&document](const Move& move) {
    return [&document, move](Direction direction) {
      document.goTo(move(*document.trace(), document.stop(), direction));
    };
  };
  moves.bind(
      "step.forward", "step.back", [&](Direction direction) { document.step(direction); },
      InReplay::Step);
  moves.bind("step.over", "step.back-over", by(trace::stepOverStatement), InReplay::Over);
  moves.bind("step.next-stage", "step.previous-stage", by(trace::stepStage), std::nullopt);
  moves.bind("step.last-stage", "step.first-stage", by(endOf), InReplay::ToEnd);
  moves.bind("step.continue", "step.continue-back",
             by([&](const Trace& trace, Stop stop, Direction direction) {
               return document.breakpoints().continueFrom(trace, document.tracedSource()->lines(),
                                                          stop, direction);
             }),
             InReplay::Continue);
  commands.bind("step.out",
                {[&] { replay.move(InReplay::Out, Direction::Forward); },
                 [&] { return replay.isActive() && replay.canMove(Direction::Forward); }});
  QObject::connect(&replay, &ReplayCursor::moved, &commands, &Commands::refresh);
  const auto isAtRun = [&] {
    return !replay.isActive() && document.hasFrames() &&
           trace::toggleRoutineRun(*document.trace(), document.stop()).has_value();
  };
  commands.bind("step.open-routine",
                {[&] { document.whenReady([&] { document.toggleRoutineRun(); }); }, isAtRun});
  commands.bindList("step.go-to-stage", [&] {
    std::vector<ListItem> items = stageItems(document, [&](int stage) {
      replay.goToStage(ReplayCursor::Stage::Conversion);
      document.goToStage(stage);
    });
    if (!replay.isOffered()) return items;
    items.push_back(
        {.key = "tracing", .run = [&] { replay.goToStage(ReplayCursor::Stage::Tracing); }});
    items.push_back({.key = "graph", .run = [&] { replay.goToStage(ReplayCursor::Stage::Graph); }});
    return items;
  });

  // Where the editor is out of sight, its text cursor is too, and the selection gives the line.
  const auto lineToBreakOn = [&]() -> int {
    if (source.isVisibleTo(source.window())) return source.caretLine();
    const NodeId selected = document.selection().node;
    if (selected == NodeId::None || !document.isCurrent()) return 0;
    return document.source()->lines().lineOf(document.trace()->lineage(selected).origin.begin);
  };
  commands.bind("step.break-on-line", [&document, lineToBreakOn] {
    if (const int line = lineToBreakOn(); line > 0) document.toggleLineBreakpoint(line);
  });
  bindBreakpointList(commands, "step.break-on-stage", document, stagesToBreakOn,
                     &Breakpoints::stages);
  bindBreakpointList(commands, "step.break-on-rule", document, rulesToBreakOn, &Breakpoints::rules);
  bindBreakpointList(commands, "step.break-on-variable", document, variablesToBreakOn,
                     &Breakpoints::variables);
  commands.bind("step.clear-breakpoints", [&] { document.setBreakpoints({}); });
}

}  // namespace aglens::window
