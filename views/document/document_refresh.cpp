// How a document's text becomes its trace, on the worker.

#include <algorithm>
#include <chrono>

#include "support/failure.h"
#include "views/document/document.h"

namespace aglens::views {

namespace {

constexpr std::chrono::milliseconds kStatusInterval{100};

}  // namespace

Place Document::place() const {
  return {shown_, wanted_, statuses_, trace_, stop_, selection_, breakpoints_, arrangement_};
}

void Document::open(SourcePointer source, DocumentKind kind, Place place) {
  source_ = std::move(source);
  kind_ = std::move(kind);
  waiting_.clear();
  error_.reset();
  latest_ = nullptr;
  shown_ = std::move(place.shown);
  wanted_ = std::move(place.wanted);
  entryIsGuessed_ = !wanted_.program;
  statuses_ = std::move(place.statuses);
  inferredStatuses_.clear();
  knownStatuses_.clear();
  trace_ = std::move(place.trace);
  recentFrames_.clear();
  stop_ = place.stop;
  selection_ = place.selection;
  breakpoints_ = std::move(place.breakpoints);
  // The user's preferences hold for every file.
  place.arrangement.hideBoilerplate = arrangement_.hideBoilerplate;
  place.arrangement.wrapLines = arrangement_.wrapLines;
  place.arrangement.diff = arrangement_.diff;
  place.arrangement.groupRoutine = arrangement_.groupRoutine;
  arrangement_ = std::move(place.arrangement);
  refresh(~Changes());
}

void Document::setSource(SourcePointer source) {
  keepEntry();
  breakpoints_.lines = program::linesAfterEdit(breakpoints_.lines, *source_, *source);
  source_ = std::move(source);
  latest_ = nullptr;
  refresh(Change::Text);
}

void Document::edit(std::string text) {
  if (text != source_->text()) setSource(source_->withText(std::move(text)));
}

void Document::setKind(DocumentKind kind) {
  kind_ = std::move(kind);
  latest_ = nullptr;
  refresh(Change::Settings);
}

void Document::setOptions(Options options) {
  if (options == options_) return;
  if (options.versions != options_.versions) latest_ = nullptr;
  options_ = std::move(options);
  refresh(Change::Settings);
}

void Document::suggestEntry(int index) {
  if (entryIsGuessed_) chooseEntry(index);
}

void Document::chooseEntry(int index) {
  keepEntry();
  if (index >= 0 && index < static_cast<int>(entries().size())) want({program(), index});
}

void Document::want(program::EntryRef entry) {
  if (entry == wanted_) return;
  wanted_ = std::move(entry);
  refresh({});
}

void Document::whenReady(std::function<void()> next) {
  waiting_.push_back(std::move(next));
  runWaiting();
}

void Document::runWaiting() {
  while (!busy_ && !waiting_.empty()) {
    const auto next = std::move(waiting_.front());
    waiting_.pop_front();
    next();
  }
}

void Document::refresh(Changes changes) {
  busy_ = true;
  worker_.start(
      [this, program = latest_, parse = kind_.parse, source = source_, wanted = wanted_,
       shown = shown_.program, options = options_](const Worker::Job& job) mutable {
        program::Followed answer;
        try {
          if (!program) program = parse(source, options.versions);
          answer = program::follow(wanted, *program, options);
        } catch (const InputError& error) {
          answer.error = error.diagnostic();
        }
        job.deliver([this, program, answer] { accept(program, answer); });
        const ProgramPointer listed = answer.error ? shown : program;
        if (program && listed) findStatuses(job, *listed, *program, options);
      },
      [this](const std::string& cause) {
        accept(nullptr, {.error = Diagnostic{cause, source_->path()}});
      });
  if (changes != Changes()) emit changed(changes);
}

void Document::findStatuses(const Worker::Job& job, const program::Program& listed,
                            const program::Program& program, const Options& options) {
  const trace::EditMap edit(listed.source()->text(), program.source()->text());
  std::vector<program::EntryStatus> found;
  const auto deliver = [&] {
    job.deliver([this, found] {
      std::ranges::copy(found, statuses_.begin());
      emit changed(Change::Statuses);
    });
  };
  auto delivered = std::chrono::steady_clock::now();
  while (found.size() < listed.entries().size()) {
    if (job.isStale()) return;
    try {
      found.push_back(&listed == &program ? program.status(static_cast<int>(found.size()), options)
                                          : program::statusAfterEdit(listed.entries()[found.size()],
                                                                     program, edit, options));
    } catch (...) {
      found.push_back({Severity::Error, "failed", support::describeCurrentException()});
    }
    if (std::chrono::steady_clock::now() - delivered < kStatusInterval) continue;
    deliver();
    delivered = std::chrono::steady_clock::now();
  }
  deliver();
}

void Document::accept(const ProgramPointer& program, const program::Followed& answer) {
  latest_ = program;
  busy_ = false;
  error_ = answer.error;
  if (error_) {
    wanted_ = shown_;
  } else {
    adoptTrace(answer);
  }
  emit changed(Change::Result | Change::Statuses | Change::Moved | Change::Selected);
  runWaiting();
}

void Document::adoptTrace(const program::Followed& answer) {
  const bool sameEntry = wanted_ == shown_;
  const TracePointer old = std::exchange(trace_, answer.trace);
  recentFrames_.clear();
  shown_ = wanted_ = {latest_, answer.entry};
  knownStatuses_.clear();
  // Old statuses stand in for new ones while the list keeps its length, which spares a flicker.
  if (statuses_.size() != entries().size()) statuses_.assign(entries().size(), {});

  NodeId chosen = NodeId::None;
  if (!trace_) {
    stop_ = {};
  } else if (old && sameEntry && answer.edit) {
    stop_ = trace::carryStop(*old, stop_, *trace_, *answer.edit);
    if (selection_.chosen) chosen = trace::carryNode(*old, selection_.node, *trace_, *answer.edit);
  } else {
    // An op's wrapper starts empty, and a refusal is what there is to see.
    stop_ = !language().rewritesSource || trace_->refusal() ? trace::lastStop(*trace_) : Stop{};
  }
  selection_ = chosen == NodeId::None ? selectionOfStop() : Selection{chosen, true};
}

}  // namespace aglens::views
