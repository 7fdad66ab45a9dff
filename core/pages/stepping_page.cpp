#include "pages/stepping_page.h"

#include <nlohmann/json.hpp>

#include "pages/embedded.h"
#include "pages/page.h"

namespace aglens::pages {

std::string steppingPage(const trace::Trace& trace, trace::Stop stop, const SourceFile& source,
                         const std::string& name, const Progress& progress) {
  Json data = conversionData(trace, source, name, SourceExtent::Traced, progress);
  data["start"] = stopAsJson(trace, stop);
  return assemblePage({steppingPageBody(), steppingPageStyle(), steppingPageScript()},
                      name + ", step by step", data);
}

}  // namespace aglens::pages
