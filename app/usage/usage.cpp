#include "app/usage/usage.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "pipeline/stages.h"
#include "semantic/features.h"
#include "syntax/version_table.h"

namespace aglens::usage {

Value freeText(std::string name) {
  return {.name = std::move(name)};
}

Value oneOf(std::string name, std::vector<std::string> choices) {
  return {.name = std::move(name), .choices = std::move(choices)};
}

Value path(std::string name, std::vector<std::string> suffixes) {
  return {.name = std::move(name), .isPath = true, .suffixes = std::move(suffixes)};
}

std::string Flag::fullHelp() const {
  constexpr size_t kMostChoicesListed = 8;
  const std::vector<std::string>& choices = value.choices;
  std::string sentences = help;
  if (!choices.empty() && choices.size() <= kMostChoicesListed) {
    sentences += fmt::format(": {} or {}", fmt::join(choices.begin(), choices.end() - 1, ", "),
                             choices.back());
  }
  return sentences + (repeatable ? ". Repeatable." : ".");
}

Flag helpFlag() {
  return {{"-h", "--help"}, {}, "Print the help"};
}

Flag stageFlag(std::string help) {
  const Options everyStage{.features = {Feature::All}, .guardSideEffects = true};
  return {{"--stage"}, oneOf("NAME", pipeline::stageNames(everyStage)), std::move(help)};
}

std::vector<Flag> withConversionFlags(std::vector<Flag> own) {
  Value features = freeText("NAME");
  for (const Feature feature : semantic::kFeatures)
    features.choices.emplace_back(semantic::nameOf(feature));
  own.push_back({.names = {"--feature"},
                 .value = std::move(features),
                 .help = "Turn on an optional feature of AutoGraph",
                 .repeatable = true});
  own.push_back({{"--no-recursive"}, {}, "Do not convert the functions that converted code calls"});
  own.push_back({{"--guard-side-effects"}, {}, "Also run TensorFlow 1's side_effect_guards pass"});
  for (const syntax::Product* product : syntax::kProducts) {
    Value version = freeText("VERSION");
    for (const Version known : syntax::knownVersionsOf(*product))
      version.choices.push_back(syntax::spellingOf(known));
    own.push_back({{std::string(product->flag)},
                   std::move(version),
                   fmt::format("The version of {} to follow (default: {})", product->name,
                               syntax::spellingOf(Versions().*product->version))});
  }
  return own;
}

}  // namespace aglens::usage
