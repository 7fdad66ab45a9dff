#include "pages/conversion_data.h"

#include "export/destination.h"
#include "pages/node_records.h"
#include "pages/prose.h"
#include "support/deep_stack.h"

namespace aglens::pages {
namespace {

class ConversionWriter {
 public:
  ConversionWriter(const trace::Trace& trace, const SourceFile& source)
      : trace_(trace),
        origins_(source),
        records_(trace, origins_),
        hasTreeOfCode_(dynamic_cast<const trace::PatchSource*>(&trace) != nullptr) {}

  Json write(SourceExtent extent, const Progress& progress) {
    if (extent == SourceExtent::WholeFile) origins_.coverWholeFile();
    trace::forEachPatch(trace_, [&](int step, const trace::Patch& patch) {
      if (progress) progress(step, trace::stepCount(trace_));
      records_.add(step, patch);
    });
    if (!hasTreeOfCode_) records_.addTree(trace_.outline({}));
    Json stages = Json::array();
    for (const trace::StageInfo& stage : trace_.stages()) {
      stages.push_back({{"name", stage.name},
                        {"summary", prose(stage.summary)},
                        {"begin", stage.begin},
                        {"end", stage.end},
                        {"badges", badgesAt({static_cast<int>(stages.size()), stage.begin})}});
    }
    Json steps = Json::array();
    for (int step = 1; step <= trace::stepCount(trace_); ++step) steps.push_back(stepAsJson(step));

    // An ordered object copies its values as it grows, so it gets its room first.
    Json data = Json::object();
    data.get_ref<Json::object_t&>().reserve(kMostKeys);
    if (trace_.refusal()) data["refusal"] = prose(trace_.refusal()->message);
    data["stages"] = std::move(stages);
    data["steps"] = std::move(steps);
    records_.moveInto(data);
    data["phrases"] = phrases_.take();
    data["badges"] = badges_.take();
    data["origins"] = origins_.ranges();
    data["source"] = origins_.sourceLines();
    return data;
  }

 private:
  static constexpr size_t kMostKeys = 20;

  /// What the analyses that a pass reads say of each node. Notes come with the code instead.
  std::vector<int> badgesAt(trace::Position position) {
    std::vector<int> pairs;
    for (const trace::OutlineRow& row : trace_.outline(position)) {
      for (const trace::Badge& badge : row.badges) {
        if (hasTreeOfCode_ && badge.tone == trace::Badge::Tone::Note) continue;
        pairs.push_back(records_.find(row.node));
        pairs.push_back(badges_.indexOf(static_cast<char>(badge.tone) + badge.text, [&] {
          return Json::array({badge.text, badge.tone});
        }));
      }
    }
    return pairs;
  }

  Json stepAsJson(int step) {
    const trace::StepInfo& info = trace_.steps()[step - 1];
    const trace::Explanation reason = trace_.reason(step);
    Json list = Json::array({info.stage, origins_.indexOf(info.origin), records_.find(info.result),
                             prose(reason.title), prose(reason.body)});
    if (reason.rows.empty() && reason.notes.empty()) return list;
    Json rows = Json::array();
    for (const std::vector<RichText>& row : reason.rows) rows.push_back(paragraphs(row));
    list.push_back({{"columns", reason.columns},
                    {"rows", std::move(rows)},
                    {"notes", paragraphs(reason.notes)}});
    return list;
  }

  Json prose(const RichText& text) {
    Json indices = Json::array();
    for (const RichText::Run& run : text.runs()) {
      const int origin = run.link == RichText::Link::Source ? origins_.indexOf(run.span) : -1;
      const int step = run.link == RichText::Link::Step ? run.step : -1;
      key_.assign({run.code ? 'c' : '-', run.strong ? 's' : '-'});
      key_.append(std::to_string(origin)).append(1, ' ').append(std::to_string(step));
      indices.push_back(phrases_.indexOf(key_.append(1, ' ').append(run.text), [&] {
        Json phrase = runAsJson(run);
        if (origin >= 0) phrase["origin"] = origin;
        if (step >= 0) phrase["step"] = step;
        return phrase;
      }));
    }
    return indices;
  }

  Json paragraphs(const std::vector<RichText>& texts) {
    Json list = Json::array();
    for (const RichText& text : texts) list.push_back(prose(text));
    return list;
  }

  const trace::Trace& trace_;
  Origins origins_;
  NodeRecords records_;
  bool hasTreeOfCode_;
  Pool phrases_;
  Pool badges_;
  std::string key_;
};

}  // namespace

Json conversionData(const trace::Trace& trace, const SourceFile& source, const std::string& name,
                    SourceExtent extent, const Progress& progress) {
  Json data;
  support::withDeepStack([&] { data = ConversionWriter(trace, source).write(extent, progress); });
  data["name"] = name;
  data["file"] = exporting::baseName(source.path());
  return data;
}

Json stopAsJson(const trace::Trace& trace, trace::Stop stop) {
  return {{"stage", stop.stage},
          {"step", stop.step},
          {"whole", !stop.isOneStep() && trace::isWholeStage(trace, stop)}};
}

}  // namespace aglens::pages
