#include "trace/line_folder.h"

#include <algorithm>
#include <numeric>
#include <span>

namespace aglens::trace {
namespace {

bool indentsByFour(const FrameIndex& frame) {
  bool indented = false;
  for (const text::Mark& mark : frame.frame().marks) {
    if (!mark.statement) continue;
    const int line = frame.lines().lineOf(mark.range.begin);
    const uint32_t indent = frame.code(line).begin - frame.lines().line(line).begin;
    if (indent % 4 != 0) return false;
    indented |= indent > 0;
  }
  return indented;
}

}  // namespace

LineFolder::LineFolder(const FrameIndex& frame, const FrameChanges& changes, ListingStyle style,
                       Listing::Age age)
    : frame_(frame),
      changes_(changes),
      indentScale_(indentsByFour(frame) ? 2 : 1),
      inks_(highlight(frame.text())) {
  for (const InlineNote& note : frame.frame().notes) {
    notes_[frame.lines().lineOf(note.offset)].push_back(note.text);
  }
  for (const Fold& fold : age == Listing::Age::Older ? style.foldsOfOlder : style.foldsOfNewer)
    folds_.push_back(&fold);
  if (!style.hideBoilerplate) return;
  const auto given = std::ssize(folds_);
  for (const Fold& fold : frame.frame().folds) {
    if (!style.showChangedBoilerplate || !isChanged(fold)) folds_.push_back(&fold);
  }
  // Clang finds libstdc++ 12's `inplace_merge` deprecated.
  std::vector<const Fold*> merged;
  const auto startOf = [](const Fold* fold) { return fold->range.begin; };
  std::ranges::merge(std::span(folds_).first(given), std::span(folds_).subspan(given),
                     std::back_inserter(merged), {}, startOf, startOf);
  folds_ = std::move(merged);
}

ShownLine* LineFolder::show(int line) {
  if (line == 0) return nullptr;
  const uint32_t start = frame_.lines().line(line).begin;
  const Span code = frame_.code(line);
  if (start < done_ || (code.empty() && isSpacer(line))) return nullptr;
  shown_.line = line;
  shown_.change = changeOf(line);
  shown_.indent = static_cast<int>(code.begin - start) / indentScale_;
  shown_.code.clear();
  shown_.inks.clear();
  shown_.offsets.clear();
  shown_.hiddenOpeners.clear();
  shown_.hasLabels = false;
  addCode(code);
  if (const auto notes = notes_.find(line); notes != notes_.end()) {
    for (const std::string_view note : notes->second) {
      add(" ", Ink::Plain);
      addLabel(note);
    }
  }
  shown_.range = {start, done_};
  return &shown_;
}

void LineFolder::pass(int line) {
  // A fold that starts on it may hide the lines that follow.
  if (!folds_.empty()) show(line);
}

LineChange LineFolder::changeOf(int line) const {
  return changes_.lines.empty() ? LineChange::None : changes_.lines[line - 1];
}

bool LineFolder::isChanged(const Fold& fold) const {
  if (!fold.wholeLines) {
    return std::ranges::any_of(changes_.parts, [&](Span part) {
      return part.begin < fold.range.end && fold.range.begin < part.end;
    });
  }
  const int last = frame_.lines().lineOf(fold.range.end);
  for (int line = frame_.lines().lineOf(fold.range.begin); line <= last; ++line) {
    if (changeOf(line) == LineChange::Changed) return true;
  }
  return false;
}

/// The blank line that the printer puts before each definition.
bool LineFolder::isSpacer(int line) const {
  if (line == frame_.lineCount()) return false;
  const text::Mark* next = frame_.markOf(frame_.owner(line + 1));
  return indentScale_ == 2 && next != nullptr && frame_.lines().lineOf(next->range.begin) >= line;
}

void LineFolder::addCode(Span code) {
  for (done_ = code.begin; done_ < code.end;) {
    const Fold* fold = nextFold_ < folds_.size() ? folds_[nextFold_] : nullptr;
    if (fold == nullptr || fold->range.begin > done_) {
      const Span plain{done_, fold == nullptr ? code.end : std::min(code.end, fold->range.begin)};
      shown_.code += plain.of(frame_.text());
      shown_.inks.insert(shown_.inks.end(), inks_.begin() + plain.begin, inks_.begin() + plain.end);
      shown_.offsets.resize(shown_.code.size());
      std::iota(shown_.offsets.end() - plain.size(), shown_.offsets.end(), plain.begin);
      done_ = plain.end;
      continue;
    }
    ++nextFold_;
    if (fold->range.end <= done_) continue;
    if (!fold->label.empty()) {
      addLabel(fold->wholeLines ? "▸ " + fold->label : fold->label);
    } else if (fold->range.of(frame_.text()).ends_with('(')) {
      shown_.hiddenOpeners.push_back(fold->range);
    }
    done_ = std::max(done_, fold->range.end);
    code.end = frame_.lines().line(frame_.lines().lineOf(done_)).end;
  }
}

void LineFolder::addLabel(std::string_view label) {
  std::string padded = ' ' + std::string(label) + ' ';
  std::ranges::replace(padded, '\n', ' ');
  add(padded, Ink::Label);
  shown_.hasLabels = true;
}

void LineFolder::add(std::string_view text, Ink ink) {
  shown_.code += text;
  shown_.inks.resize(shown_.code.size(), ink);
  shown_.offsets.resize(shown_.code.size(), done_);
}

}  // namespace aglens::trace
