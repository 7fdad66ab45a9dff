#include "text/notebook_json.h"

#include <algorithm>
#include <sstream>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "text/encoding.h"
#include "text/line_table.h"
#include "text/words.h"

namespace aglens::text {
namespace {

/// Reduces a notebook to what is read of it, and keeps every offset and line.
///
/// Jupyter writes with Python's `json`, which allows NaN, huge numbers and half a surrogate pair.
/// Those are no JSON, and neither outputs nor metadata should make the code unreadable.
class OutputEraser {
 public:
  explicit OutputEraser(std::string_view json) : json_(json) {}

  std::string run() {
    for (; at_ < json_.size(); ++at_) {
      const char c = json_[at_];
      if (c == '"') {
        string();
      } else if (c == '[' || c == '{') {
        if (++depth_ == kErasedDepth) erasedFrom_ = at_ + 1;
      } else if (c == ']' || c == '}') {
        if (depth_-- == kErasedDepth) erase(erasedFrom_, at_);
      } else if (c == 'N' || c == 'I') {
        nonFiniteNumber();
      }
    }
    return std::move(json_);
  }

 private:
  /// The notebook, its cells, a cell and its list of outputs hold an output.
  static constexpr int kErasedDepth = 5;
  static constexpr size_t kEscapeSize = 6;

  void erase(size_t begin, size_t end) {
    std::replace_if(
        &json_[begin], &json_[end], [](char c) { return c != '\n'; }, ' ');
  }

  void nonFiniteNumber() {
    for (const std::string_view word : {"NaN", "Infinity"}) {
      if (json_.compare(at_, word.size(), word) != 0) continue;
      erase(at_, at_ + word.size());
      json_[at_] = '0';
    }
  }

  [[nodiscard]] bool isSurrogate(size_t at, std::string_view secondDigits) const {
    return at + kEscapeSize <= json_.size() && json_.compare(at, 2, "\\u") == 0 &&
           (json_[at + 2] == 'd' || json_[at + 2] == 'D') &&
           secondDigits.find(json_[at + 3]) != std::string_view::npos;
  }

  void string() {
    constexpr std::string_view kHigh = "89abAB";
    constexpr std::string_view kLow = "cdefCDEF";
    for (++at_; at_ < json_.size() && json_[at_] != '"'; ++at_) {
      if (json_[at_] != '\\') continue;
      if (isSurrogate(at_, kHigh) && isSurrogate(at_ + kEscapeSize, kLow)) {
        at_ += kEscapeSize;
      } else if (isSurrogate(at_, kHigh) || isSurrogate(at_, kLow)) {
        json_.replace(at_, kEscapeSize, "\\ufffd");
      }
      ++at_;
    }
  }

  std::string json_;
  size_t at_ = 0;
  int depth_ = 0;
  size_t erasedFrom_ = 0;
};

bool namesPython(std::string_view language) {
  const std::string name = lowered(language);
  return name.find("python") != std::string::npos || name == "pyspark";
}

/// Reads JSON as a stream of events, which tells where each `source` stands.
class CellReader final : public nlohmann::json_sax<nlohmann::json> {
 public:
  explicit CellReader(std::string_view json)
      : json_(json), lines_(json), stream_(OutputEraser(json).run()) {}

  StoredNotebook run() {
    nlohmann::json::sax_parse(stream_, this);
    if (format_ != 0 && format_ != 4) {
      throw StorageFault(
          fmt::format("the notebook is in format {}, and only format 4 is read; "
                      "convert it with 'jupyter nbconvert --to notebook'",
                      format_));
    }
    if (!hasCells_)
      throw StorageFault("the file is JSON, but not a notebook: it has no list of cells");
    return {std::move(cells_), namesPython(language()) ? "" : language()};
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
    if (at({"cells", "", "id"})) cell_.id = value;
    if (at({"cells", "", "metadata", "id"}) && cell_.id.empty()) cell_.id = value;
    if (at({"metadata", "kernelspec", "language"})) kernelLanguage_ = value;
    if (at({"metadata", "kernelspec", "name"})) kernel_ = value;
    if (at({"metadata", "language_info", "name"})) reportedLanguage_ = value;
    if (at({"cells", "", "source", ""}) || at({"cells", "", "source"})) addCode(value);
    return endValue();
  }

  bool key(string_t& name) override {
    path_.back() = name;
    if (at({"cells", "", "source"})) {
      cell_.code.clear();
      cell_.fileLines.clear();
      cell_.source.begin = static_cast<uint32_t>(json_.find_first_not_of(": \t\r\n", offset()));
      cell_.source.end = cell_.source.begin;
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
    if (cell_.source.empty()) {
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
                       lines_.locate(at));
  }

 private:
  /// Colab's notebooks name only their kernel.
  [[nodiscard]] std::string language() const {
    if (!kernelLanguage_.empty()) return kernelLanguage_;
    if (!reportedLanguage_.empty()) return reportedLanguage_;
    if (kernel_ == "ir") return "R";
    return kernel_ == "swift" || kernel_.starts_with("julia") ? kernel_ : "python";
  }

  void addCode(std::string_view code) {
    for (const char c : code) {
      if (cell_.code.empty() || cell_.code.back() == '\n') {
        cell_.fileLines.push_back(lines_.lineOf(static_cast<uint32_t>(offset() - 1)));
      }
      cell_.code += c;
    }
  }

  [[nodiscard]] bool at(std::initializer_list<std::string_view> path) const {
    return std::ranges::equal(path_, path);
  }
  [[nodiscard]] size_t offset() const {
    return static_cast<size_t>(stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
  }

  bool descend() {
    path_.emplace_back();
    return true;
  }

  bool endValue() {
    if (at({"cells", "", "source"})) cell_.source.end = static_cast<uint32_t>(offset());
    return true;
  }

  std::string_view json_;
  LineTable lines_;
  std::istringstream stream_;
  /// The key of each open object, and nothing for each open list.
  std::vector<std::string> path_;
  std::vector<StoredCell> cells_;
  StoredCell cell_;
  bool isCode_ = false;
  bool hasCells_ = false;
  uint64_t format_ = 0;
  std::string kernel_;
  std::string kernelLanguage_;
  std::string reportedLanguage_;
};

}  // namespace

StoredNotebook readNotebookJson(std::string_view json) {
  return CellReader(json).run();
}

std::string jsonString(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace aglens::text
