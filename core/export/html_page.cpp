#include "export/html_page.h"

#include <algorithm>

#include <fmt/core.h>

#include "export/destination.h"
#include "export/page_lines.h"
#include "export/utf16.h"
#include "text/words.h"
#include "trace/alignment.h"

namespace aglens {
// Embedded by the build. The colours are the window's.
std::string_view pageMarkup();
std::string_view pageStyle();
std::string_view pageScript();
std::string_view pageLightColors();
std::string_view pageDarkColors();
std::string_view pageStageColors();
}  // namespace aglens

namespace aglens::exporting {

namespace {

/// How `next` differs from `previous`: the lengths of their common start and end, and the rest.
Json spliceBetween(const std::vector<int>& previous, const std::vector<int>& next) {
  const auto head = std::ranges::mismatch(previous, next).in1 - previous.begin();
  const auto tail =
      std::mismatch(previous.rbegin(), previous.rend() - head, next.rbegin(), next.rend() - head)
          .first -
      previous.rbegin();
  return {head, tail, std::vector<int>(next.begin() + head, next.end() - tail)};
}

Json changedParts(const trace::FrameIndex& frame, const trace::FrameChanges& changes) {
  Json parts = Json::array();
  for (const Span part : changes.parts) {
    const int line = frame.lines().lineOf(part.begin);
    const int begin = utf16Length(Span{frame.code(line).begin, part.begin}.of(frame.text()));
    parts.push_back({line, begin, begin + utf16Length(part.of(frame.text()))});
  }
  return parts;
}

Json changeBetween(const trace::FrameIndex& before, const trace::FrameIndex& after) {
  const trace::Alignment alignment = trace::alignByIdentity(before, after);
  std::vector<std::pair<std::string, int>> rows;
  for (const trace::LinePair row : alignment.rows) {
    const auto sign = [](const trace::FrameChanges& changes, int line) {
      if (line == 0) return ' ';
      const trace::LineChange change = changes.lines[line - 1];
      if (change == trace::LineChange::None) return '=';
      return change == trace::LineChange::Moved ? '>' : '*';
    };
    const std::string signs{sign(alignment.left, row.left), sign(alignment.right, row.right)};
    if (rows.empty() || rows.back().first != signs) rows.emplace_back(signs, 0);
    ++rows.back().second;
  }
  return {{"rows", Json::array_t(rows.begin(), rows.end())},
          {"before", changedParts(before, alignment.left)},
          {"after", changedParts(after, alignment.right)}};
}

class PageData {
 public:
  PageData(const trace::Trace& trace, const SourceFile& source,
           const std::function<void(int)>& onStep)
      : trace_(trace), onStep_(onStep), lines_(trace, source) {}

  Json make() {
    advanceTo(0);
    for (const trace::StageInfo& stage : trace_.stages()) addStage(stage);
    Json data{{"stages", std::move(stages_)},
              {"steps", std::move(steps_)},
              {"frames", std::move(frames_)}};
    if (const std::optional<trace::Refusal>& refusal = trace_.refusal()) {
      data["refusal"] = prose(refusal->message);
    }
    data["source"] = lines_.sourceLines();
    data["lines"] = lines_.lines();
    data["origins"] = lines_.origins();
    return data;
  }

 private:
  void advanceTo(int step) {
    if (onStep_) onStep_(step);
    frame_ = std::make_shared<const trace::FrameIndex>(trace_.frame(step));
    std::vector<int> numbers = lines_.addFrame(*frame_);
    frames_.push_back(spliceBetween(numbers_, numbers));
    numbers_ = std::move(numbers);
  }

  void addStage(const trace::StageInfo& stage) {
    const trace::FramePointer atStart = frame_;
    for (int step = stage.begin + 1; step <= stage.end; ++step) {
      const trace::FramePointer before = frame_;
      advanceTo(step);
      const trace::StepInfo& info = trace_.steps()[step - 1];
      steps_.push_back({{"stage", info.stage},
                        {"origin", lines_.originIndex(info.origin)},
                        {"why", explanation(trace_.reason(step))},
                        {"change", changeBetween(*before, *frame_)}});
    }
    stages_.push_back({{"name", stage.name},
                       {"summary", prose(stage.summary)},
                       {"begin", stage.begin},
                       {"end", stage.end},
                       {"change", changeBetween(*atStart, *frame_)}});
  }

  Json prose(const RichText& text) {
    Json runs = Json::array();
    for (const RichText::Run& run : text.runs()) {
      Json item{{"text", run.text}};
      if (run.code) item["code"] = true;
      if (run.strong) item["strong"] = true;
      if (run.link == RichText::Link::Source) item["origin"] = lines_.originIndex(run.span);
      if (run.link == RichText::Link::Step) item["step"] = run.step;
      runs.push_back(item.size() == 1 ? Json(run.text) : item);
    }
    return runs;
  }

  Json paragraphs(const std::vector<RichText>& texts) {
    Json list = Json::array();
    for (const RichText& text : texts) list.push_back(prose(text));
    return list;
  }

  Json explanation(const trace::Explanation& reason) {
    Json why{{"title", prose(reason.title)}, {"body", prose(reason.body)}};
    if (!reason.notes.empty()) why["notes"] = paragraphs(reason.notes);
    if (!reason.rows.empty()) why["columns"] = reason.columns;
    for (const std::vector<RichText>& row : reason.rows) why["rows"].push_back(paragraphs(row));
    return why;
  }

  const trace::Trace& trace_;
  const std::function<void(int)>& onStep_;
  PageLines lines_;
  trace::FramePointer frame_;
  std::vector<int> numbers_;
  Json stages_ = Json::array();
  Json steps_ = Json::array();
  Json frames_ = Json::array();
};

std::string colorVariables(std::string_view colors) {
  std::string css;
  const Json table = Json::parse(colors);
  for (const auto& color : table.items()) {
    css += fmt::format("--{}: {}; ", text::replaceAll(color.key(), ".", "-"),
                       color.value().get<std::string>());
  }
  return css;
}

/// Fills each "{{name}}" of the markup. What is put in is not looked at again.
std::string filledMarkup(const std::map<std::string_view, std::string>& values) {
  std::string_view rest = pageMarkup();
  std::string page;
  for (size_t open = rest.find("{{"); open != std::string_view::npos; open = rest.find("{{")) {
    const size_t close = rest.find("}}", open);
    page.append(rest.substr(0, open)).append(values.at(rest.substr(open + 2, close - open - 2)));
    rest.remove_prefix(close + 2);
  }
  return page.append(rest);
}

}  // namespace

std::string htmlPage(const trace::Trace& trace, trace::Stop stop, const SourceFile& source,
                     const std::string& name, const std::function<void(int)>& onStep) {
  Json data = PageData(trace, source, onStep).make();
  data["start"] = {{"stage", stop.stage},
                   {"step", stop.step},
                   {"whole", !stop.isOneStep() && trace::isWholeStage(trace, stop)}};
  return filledMarkup(
      {{"name", trace::escapeHtml(name)},
       {"file", trace::escapeHtml(baseName(source.path()))},
       {"colors",
        fmt::format(":root {{ {}{}}}\n:root.dark {{ {}}}", colorVariables(pageStageColors()),
                    colorVariables(pageLightColors()), colorVariables(pageDarkColors()))},
       {"style", std::string(pageStyle())},
       // With no "<" in it, nothing in the data can end its script element or open a comment.
       {"data", text::replaceAll(text::jsonLine(data), "<", "\\u003c")},
       {"script", std::string(pageScript())}});
}

}  // namespace aglens::exporting
