#include "run/harness.h"

#include <nlohmann/json.hpp>

namespace aglens {

std::string_view harnessBootstrap();
std::string_view harnessModules();

}  // namespace aglens

namespace aglens::run {

std::vector<std::string> harnessArguments(std::string_view module, int channel) {
  return {"-c", std::string(harnessBootstrap()), std::string(module), std::to_string(channel)};
}

std::string_view harnessBootstrapText() {
  return harnessBootstrap();
}

std::string_view harnessText() {
  return harnessModules();
}

Json cellsAsJson(const SourceFile& plain) {
  Json cells = Json::array();
  for (const text::Cell& cell : plain.cells()) {
    cells.push_back({{"number", cell.number},
                     {"line", plain.lines().lineOf(cell.code.begin)},
                     {"code", cell.code.of(plain.text())}});
  }
  return cells;
}

}  // namespace aglens::run
