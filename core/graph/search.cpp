#include "graph/search.h"

#include <algorithm>
#include <sstream>

namespace aglens::graph {
namespace {

std::string lowered(std::string text) {
  for (char& each : text) {
    if (each >= 'A' && each <= 'Z') each = static_cast<char>(each - 'A' + 'a');
  }
  return text;
}

std::string wordsOfOp(const OpGraph& graph, size_t index) {
  const Op& op = graph.ops[index];
  std::string words = op.name + '\n' + op.type + '\n' + op.variable;
  for (const size_t tensor : op.outputs) words += '\n' + graph.tensors[tensor];
  return words;
}

/// For each frame, whether it is on those lines, or in a statement that begins on one.
std::vector<bool> framesOnLines(const Boxes& boxes, size_t file, int first, int last) {
  std::vector<bool> isOn;
  isOn.reserve(boxes.statementOfFrame.size());
  for (size_t frame = 0; frame < boxes.statementOfFrame.size(); ++frame) {
    const auto isThere = [&](Site site) {
      return site.file == file && first <= site.line && site.line <= last;
    };
    isOn.push_back(frame != boxes.graph->outside && (isThere(boxes.statementOfFrame[frame]) ||
                                                     isThere(boxes.graph->frames[frame].site)));
  }
  return isOn;
}

}  // namespace

std::vector<size_t> findBoxes(const Boxes& boxes, std::string_view query) {
  std::vector<std::string> words;
  std::istringstream stream(lowered(std::string(query)));
  for (std::string word; stream >> word;) words.push_back(word);
  const auto matches = [&](std::string text) {
    text = lowered(std::move(text));
    return std::ranges::all_of(
        words, [&](const std::string& word) { return text.find(word) != std::string::npos; });
  };
  const auto opMatches = [&](size_t op) { return matches(wordsOfOp(*boxes.graph, op)); };
  std::vector<size_t> found;
  for (size_t index = 1; index < boxes.size() && !words.empty(); ++index) {
    const Box& box = boxes[index];
    if (matches(box.title + '\n' + box.name) || (box.op && opMatches(*box.op)) ||
        std::ranges::any_of(box.folded, opMatches))
      found.push_back(index);
  }
  return found;
}

std::vector<size_t> boxesOfLines(const Boxes& boxes, size_t file, int first, int last) {
  const std::vector<bool> isOn = framesOnLines(boxes, file, first, last);
  const auto isFromThere = [&](size_t op) {
    const std::optional<size_t> frame = boxes.graph->ops[op].frame;
    return frame && isOn[*frame];
  };
  std::set<Site> statements;
  for (size_t frame = 0; frame < isOn.size(); ++frame) {
    if (isOn[frame]) statements.insert(boxes.statementOfFrame[frame]);
  }
  std::vector<size_t> found;
  for (size_t index = 1; index < boxes.size();) {
    const Box& box = boxes[index];
    const bool isIt =
        box.op ? isFromThere(*box.op)
               : statements.contains(box.site) ||
                     (box.site.file == file && first <= box.site.line && box.site.line <= last);
    if (isIt) found.push_back(index);
    index = isIt ? box.end : index + 1;
  }
  // A line that made only constants is found where they are used.
  for (size_t index = 1, count = found.size(); count == 0 && index < boxes.size(); ++index) {
    if (std::ranges::any_of(boxes[index].folded, isFromThere)) found.push_back(index);
  }
  return found;
}

BoxSteps::BoxSteps(const Boxes& boxes, size_t box, bool isOpen) {
  for (size_t inner = box; inner < boxes[box].end; ++inner) {
    const Box& each = boxes[inner];
    // A constant can be much older than the op that it is folded into.
    for (const size_t op : each.op ? std::vector{*each.op} : each.folded) {
      const std::optional<size_t> step = boxes.graph->ops[op].step;
      if (!step) continue;
      first_ = std::min(*step, first_.value_or(*step));
      if (!isOpen || (inner == box && each.op)) sorted_.push_back(*step);
    }
  }
  std::ranges::sort(sorted_);
}

BoxSteps::Age BoxSteps::at(size_t step) const {
  if (first_ && *first_ > step) return Age::Future;
  return std::ranges::binary_search(sorted_, step) ? Age::New : Age::Made;
}

}  // namespace aglens::graph
