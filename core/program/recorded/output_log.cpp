#include "program/recorded/output_log.h"

#include <utility>

#include "text/escaping.h"
#include "text/unicode.h"

namespace aglens::program {
namespace {

constexpr char kEscape = '\x1b';
constexpr size_t kMaxSequenceBytes = 40;

}  // namespace

void OutputLog::append(std::string_view bytes) {
  const std::lock_guard lock(mutex_);
  for (const char byte : bytes) sequence_.empty() ? add(byte) : continueSequence(byte);
}

OutputLog::News OutputLog::take() {
  const std::lock_guard lock(mutex_);
  return {std::exchange(lines_, {}), shownLine(), total_};
}

void OutputLog::add(char byte) {
  if (byte == '\n') {
    if (lines_.size() == kMaxLines) lines_.pop_front();
    lines_.push_back(shownLine());
    ++total_;
    line_.clear();
    hasReturned_ = isCut_ = false;
  } else if (byte == '\r') {
    hasReturned_ = true;
  } else if (byte == '\b') {
    while (!line_.empty() && text::continuesCharacter(line_.back())) line_.pop_back();
    if (!line_.empty()) line_.pop_back();
  } else if (byte == kEscape) {
    sequence_ = byte;
  } else {
    write({&byte, 1});
  }
}

// Keras colours its progress bars even when it prints to a pipe.
void OutputLog::continueSequence(char byte) {
  const bool isOpen = sequence_.size() > 1;
  const bool isParameter = (byte >= '0' && byte <= '9') || byte == ';';
  if ((isOpen ? isParameter : byte == '[') && sequence_.size() < kMaxSequenceBytes) {
    sequence_ += byte;
    return;
  }
  const std::string sequence = std::exchange(sequence_, {});
  if (isOpen && (byte == 'm' || byte == 'K')) return;
  write(sequence);
  add(byte);
}

void OutputLog::write(std::string_view bytes) {
  if (std::exchange(hasReturned_, false)) {
    line_.clear();
    isCut_ = false;
  }
  isCut_ = isCut_ || (line_.size() >= kMaxLineBytes && (!text::continuesCharacter(bytes.front()) ||
                                                        line_.size() > kMaxLineBytes + 2));
  if (!isCut_) line_ += bytes;
}

std::string OutputLog::shownLine() const {
  return text::escapeControls(line_) + (isCut_ ? "…" : "");
}

}  // namespace aglens::program
