// Reads the settings. It is the only file that needs toml++, which is slow to compile.

#include <array>
#include <filesystem>

#include <fmt/core.h>
#include <toml++/toml.h>

#include "check/settings/project_settings.h"
#include "semantic/features.h"
#include "support/files.h"
#include "text/near_names.h"

namespace aglens::check {
namespace {

Diagnostic mistakeAt(const toml::source_region& region, std::string message) {
  return {std::move(message),
          region.path ? *region.path : std::string(),
          {static_cast<int>(region.begin.line), static_cast<int>(region.begin.column)}};
}

/// The value of one key.
class SettingValue {
 public:
  SettingValue(std::string_view key, const toml::node& node) : key_(key), node_(node) {}

  [[nodiscard]] bool flag() const {
    if (!node_.is_boolean()) refuse(node_, "true or false");
    return node_.as_boolean()->get();
  }

  /// `interpret` may throw InputError, which gets the location of the string.
  template <typename Interpret>
  [[nodiscard]] auto word(const Interpret& interpret) const {
    if (!node_.is_string()) refuse(node_, "a string, in quotes");
    try {
      return interpret(node_.as_string()->get());
    } catch (const InputError& error) {
      throw InputError(mistakeAt(node_.source(), error.diagnostic().message));
    }
  }

  template <typename Interpret>
  [[nodiscard]] auto words(const Interpret& interpret) const {
    constexpr std::string_view kExpected = "a list of strings, in square brackets";
    if (!node_.is_array()) refuse(node_, kExpected);
    std::vector<decltype(word(interpret))> items;
    for (const toml::node& item : *node_.as_array()) {
      if (!item.is_string()) refuse(item, kExpected);
      items.push_back(SettingValue(key_, item).word(interpret));
    }
    return items;
  }

 private:
  [[noreturn]] void refuse(const toml::node& node, std::string_view expected) const {
    throw InputError(mistakeAt(node.source(), fmt::format("'{}' must be {}", key_, expected)));
  }

  std::string_view key_;
  const toml::node& node_;
};

std::string knownCode(const std::string& name) {
  static_cast<void>(CodeFilter({name}, {}));
  return name;
}

template <const syntax::Product& product>
void readVersionSetting(const SettingValue& value, ProjectSettings& settings) {
  settings.versions[&product] =
      value.word([](const std::string& text) { return syntax::versionNamed(product, text); });
}

struct SettingKey {
  std::string_view name;
  void (*read)(const SettingValue& value, ProjectSettings& settings);
};

constexpr auto kSettingKeys = std::to_array<SettingKey>({
    {"select", [](const SettingValue& value,
                  ProjectSettings& settings) { settings.select = value.words(knownCode); }},
    {"ignore", [](const SettingValue& value,
                  ProjectSettings& settings) { settings.ignore = value.words(knownCode); }},
    {"exclude",
     [](const SettingValue& value, ProjectSettings& settings) {
       settings.exclude = value.words([](const std::string& pattern) { return pattern; });
     }},
    {"features",
     [](const SettingValue& value, ProjectSettings& settings) {
       const std::vector<Feature> features = value.words(semantic::featureNamed);
       settings.features = {features.begin(), features.end()};
     }},
    {"tensorflow-version", readVersionSetting<syntax::kTensorFlow>},
    {"python-version", readVersionSetting<syntax::kPython>},
    {"fail-on", [](const SettingValue& value,
                   ProjectSettings& settings) { settings.failOn = value.word(severityNamed); }},
    {"all",
     [](const SettingValue& value, ProjectSettings& settings) { settings.all = value.flag(); }},
    {"unsafe-fixes", [](const SettingValue& value,
                        ProjectSettings& settings) { settings.unsafeFixes = value.flag(); }},
});

void readSetting(const toml::key& key, const toml::node& node, ProjectSettings& settings) {
  std::vector<std::string> known;
  for (const SettingKey& setting : kSettingKeys) {
    if (setting.name == key.str()) return setting.read({setting.name, node}, settings);
    known.emplace_back(setting.name);
  }
  throw InputError(mistakeAt(key.source(), text::unknownName("setting", key.str(), known)));
}

}  // namespace

std::optional<ProjectSettings> readSettings(const std::string& path) try {
  const std::string text = support::readFile(path);
  // A file that is not for aglens is not judged: it may be a template, and not TOML at all.
  if (text.find("aglens") == std::string::npos) return std::nullopt;
  const toml::table document = toml::parse(text, path);
  const toml::node* table = document["tool"]["aglens"].node();
  if (table == nullptr) return std::nullopt;
  if (!table->is_table())
    throw InputError(mistakeAt(table->source(), "'tool.aglens' must be a table"));
  std::error_code ignored;
  ProjectSettings settings{std::filesystem::absolute(path, ignored).lexically_normal()};
  for (const auto& [key, node] : *table->as_table()) readSetting(key, node, settings);
  return settings;
} catch (const toml::parse_error& error) {
  Diagnostic mistake =
      mistakeAt(error.source(), fmt::format("this is not valid TOML: {}", error.description()));
  mistake.file = path;
  throw InputError(mistake);
}

}  // namespace aglens::check
