#include "pages/prose.h"

#include <nlohmann/json.hpp>

namespace aglens::pages {

Json runAsJson(const RichText::Run& run) {
  if (!run.code && !run.strong && run.link == RichText::Link::None) return run.text;
  Json item{{"text", run.text}};
  if (run.code) item["code"] = true;
  if (run.strong) item["strong"] = true;
  return item;
}

Json proseAsJson(const RichText& text) {
  Json runs = Json::array();
  for (const RichText::Run& run : text.runs()) runs.push_back(runAsJson(run));
  return runs;
}

}  // namespace aglens::pages
