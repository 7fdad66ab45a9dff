#include "text/notebook_json.h"

#include <sstream>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "text/encoding.h"
#include "text/line_table.h"

namespace aglens {
namespace {

/// Reads JSON as a stream of events, which tells where each `source` stands and keeps no outputs.
class CellReader final : public nlohmann::json_sax<nlohmann::json> {
 public:
  explicit CellReader(const std::string& json) : json_(json), stream_(json) {}

  std::vector<Notebook::Cell> run() {
    nlohmann::json::sax_parse(stream_, this);
    if (format_ != 0 && format_ != 4) {
      throw StorageFault(
          fmt::format("the notebook is in format {}, and only format 4 is read; "
                      "convert it with 'jupyter nbconvert --to notebook'",
                      format_));
    }
    if (!hasCells_) throw StorageFault("the file is JSON but no notebook: it has no list of cells");
    if (!language_.empty() && language_.find("ython") == std::string::npos) {
      throw StorageFault(fmt::format("the notebook's language is {}, not Python", language_));
    }
    return std::move(cells_);
  }

  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(number_integer_t /*value*/) override { return true; }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
  bool binary(binary_t& /*value*/) override { return true; }

  bool number_unsigned(number_unsigned_t value) override {
    if (at({"nbformat"})) format_ = value;
    return true;
  }

  bool string(string_t& value) override {
    if (at({"cells", "", "cell_type"})) isCode_ = value == "code";
    if (at({"metadata", "kernelspec", "language"})) language_ = value;
    if (at({"cells", "", "source", ""}) || at({"cells", "", "source"})) cell_.code += value;
    return endValue();
  }

  bool key(string_t& name) override {
    path_.back() = name;
    if (at({"cells", "", "source"})) {
      cell_.code.clear();
      cell_.stored.begin = static_cast<uint32_t>(json_.find_first_not_of(": \t\r\n", offset()));
      cell_.stored.end = cell_.stored.begin;
    }
    return true;
  }

  bool start_object(size_t /*size*/) override {
    if (at({"cells", ""})) {
      cell_ = {cell_.number + 1};
      isCode_ = false;
    }
    return descend();
  }

  bool start_array(size_t /*size*/) override {
    hasCells_ = hasCells_ || at({"cells"});
    return descend();
  }

  bool end_object() override {
    path_.pop_back();
    if (!at({"cells", ""}) || !isCode_) return true;
    if (cell_.stored.empty()) {
      throw StorageFault(
          fmt::format("the notebook is damaged: cell {} has no source", cell_.number));
    }
    cells_.push_back(cell_);
    return true;
  }

  bool end_array() override {
    path_.pop_back();
    return endValue();
  }

  bool parse_error(size_t position, const std::string& /*token*/,
                   const nlohmann::json::exception& /*error*/) override {
    const bool cutShort = position > json_.size();
    const auto at = static_cast<uint32_t>(std::clamp<size_t>(position, 1, json_.size() + 1) - 1);
    throw StorageFault(cutShort ? "the notebook is damaged: its JSON ends too soon"
                                : "the notebook is damaged: this is not valid JSON",
                       LineTable(json_).locate(at));
  }

 private:
  static constexpr size_t kMaxDepth = 1000;

  [[nodiscard]] bool at(std::initializer_list<std::string_view> path) const {
    return std::ranges::equal(path_, path);
  }
  [[nodiscard]] size_t offset() const {
    return static_cast<size_t>(stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
  }

  bool descend() {
    if (path_.size() == kMaxDepth) throw StorageFault("the notebook's JSON is nested too deeply");
    path_.emplace_back();
    return true;
  }

  bool endValue() {
    if (at({"cells", "", "source"})) cell_.stored.end = static_cast<uint32_t>(offset());
    return true;
  }

  const std::string& json_;
  std::istringstream stream_;
  /// The key of each open object, and nothing for each open list.
  std::vector<std::string> path_;
  std::vector<Notebook::Cell> cells_;
  Notebook::Cell cell_;
  bool isCode_ = false;
  bool hasCells_ = false;
  uint64_t format_ = 0;
  std::string language_;
};

}  // namespace

std::vector<Notebook::Cell> readCodeCells(const std::string& json) {
  return CellReader(json).run();
}

std::string jsonString(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace aglens
