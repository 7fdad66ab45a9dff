#include "pages/stepping_page.h"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "pages/embedded.h"
#include "pages/page.h"
#include "syntax/version_table.h"

namespace aglens::pages {
namespace {

/// It names Python even if that is the default, which a page's reader does not know.
std::string sentenceOnVersions(const Versions& versions) {
  const auto named = [&](const syntax::Product& product) {
    const Version known = std::clamp(versions.*product.version, product.oldest, product.newest);
    return fmt::format("{} {}", product.name, syntax::spellingOf(known));
  };
  return fmt::format("AutoGraph as in {} on {}.", named(syntax::kTensorFlow),
                     named(syntax::kPython));
}

}  // namespace

std::string steppingPage(const trace::Trace& trace, trace::Stop stop, const SourceFile& source,
                         const std::string& name, const std::optional<Versions>& versions,
                         const Progress& progress) {
  Json data = conversionData(trace, source, name, SourceExtent::Traced, progress);
  data["start"] = stopAsJson(trace, stop);
  if (versions) data["versions"] = sentenceOnVersions(*versions);
  return assemblePage({steppingPageBody(), steppingPageStyle(), steppingPageScript()},
                      name + ", step by step", data);
}

}  // namespace aglens::pages
