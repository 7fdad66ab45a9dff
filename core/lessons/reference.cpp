#include "lessons/reference.h"

#include "explain/glossary.h"
#include "lessons/terms.h"
#include "pipeline/stages.h"
#include "semantic/features.h"
#include "text/words.h"

namespace aglens::lessons {
namespace {

RichText optionThatEnables(const pipeline::StageSpec& stage) {
  for (const Feature feature : semantic::kFeatures) {
    if (feature != Feature::All && stage.condition->holds({.features = {feature}})) {
      return RichText::format("the feature `{}`", {semantic::nameOf(feature)});
    }
  }
  return "the option to guard side effects";
}

std::vector<ReferenceEntry> termEntries() {
  std::vector<ReferenceEntry> entries;
  for (const Term& term : glossary())
    entries.push_back({.name = std::string(term.word),
                       .meaning = RichText::format(term.meaning),
                       .isCode = false});
  return entries;
}

std::vector<ReferenceEntry> passEntries() {
  std::vector<ReferenceEntry> entries;
  for (const pipeline::StageSpec* stage :
       pipeline::stagesFor({.features = {Feature::All}, .guardSideEffects = true})) {
    entries.push_back({std::string(stage->name), RichText::format(stage->summary)});
    if (stage->condition != nullptr) {
      entries.back().details.emplace_back("Only with", optionThatEnables(*stage));
    }
  }
  return entries;
}

std::vector<ReferenceEntry> glossaryEntries(std::span<const explain::GlossaryEntry> glossary) {
  std::vector<ReferenceEntry> entries;
  for (const explain::GlossaryEntry& entry : glossary) {
    entries.push_back({std::string(entry.word),
                       RichText::format(entry.meaning),
                       {{"With Python values", RichText::format(entry.withPython)},
                        {"With tensors", RichText::format(entry.withTensors)}}});
  }
  return entries;
}

bool entryMentions(const ReferenceEntry& entry, std::string_view words) {
  std::string text = entry.name + ' ' + entry.meaning.toPlainText();
  for (const auto& [label, detail] : entry.details) text += ' ' + detail.toPlainText();
  return text::lowered(text).find(text::lowered(words)) != std::string::npos;
}

}  // namespace

std::vector<ReferenceSection> reference(std::string_view filter) {
  text::consumePrefix(filter, "ag__.");
  std::vector<ReferenceSection> sections = {
      {"Glossary", termEntries()},
      {"Passes, in the order in which they run", passEntries()},
      {"Operators of ag__", glossaryEntries(explain::operatorGlossary())},
      {"Generated names", glossaryEntries(explain::nameGlossary())}};
  for (ReferenceSection& section : sections) {
    std::erase_if(section.entries,
                  [&](const ReferenceEntry& entry) { return !entryMentions(entry, filter); });
  }
  std::erase_if(sections, [](const ReferenceSection& section) { return section.entries.empty(); });
  return sections;
}

}  // namespace aglens::lessons
