#include "pages/finding_data.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "pages/prose.h"

namespace aglens::pages {

Json findingData(const recording::Recording& run, size_t file, const check::Finding& finding,
                 HeldCode& held) {
  const auto siteOf = [&](size_t index, Span span) {
    return held.quote({index, run.files[index]->lines().lineOf(span.begin)});
  };
  Json evidence = Json::array();
  for (const check::Evidence& fact : finding.evidence) {
    const std::string& path = (fact.source ? fact.source : run.files[file])->path();
    const auto found = std::ranges::find(run.files, path, &SourceFile::path);
    evidence.push_back(
        {{"text", proseAsJson(fact.text)},
         {"site",
          found == run.files.end() ? Json() : siteOf(found - run.files.begin(), fact.span)}});
  }
  return {{"severity", check::nameOf(finding.severity)}, {"code", finding.code},
          {"site", siteOf(file, finding.span)},          {"message", proseAsJson(finding.message)},
          {"advice", proseAsJson(finding.advice)},       {"evidence", std::move(evidence)}};
}

}  // namespace aglens::pages
