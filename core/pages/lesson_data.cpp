#include "pages/lesson_data.h"

#include <algorithm>

#include <fmt/core.h>

#include "lessons/quiz.h"
#include "pages/conversion_data.h"
#include "pages/lesson_scenes.h"
#include "pages/prose.h"

namespace aglens::pages {
namespace {

/// The example as written or after an edit, and the index of its conversion's data.
struct ExampleVersion {
  lessons::Example example;
  int conversion = 0;
};

/// The sentence on each answer, by how many options it misses and how many it ticks wrongly.
Json sentencesOfGrades(const lessons::Quiz& quiz) {
  const auto holding = std::ranges::count(quiz.options, true, &lessons::Option::holds);
  Json table = Json::array();
  for (int missed = 0; missed <= holding; ++missed) {
    Json& row = table.emplace_back(Json::array());
    for (int wrong = 0; wrong <= std::ssize(quiz.options) - holding; ++wrong)
      row.push_back(lessons::describe({missed, wrong}, quiz));
  }
  return table;
}

class LessonWriter {
 public:
  explicit LessonWriter(const lessons::Lesson& lesson)
      : lesson_(lesson), asWritten_(versionOf(lesson.example)) {
    if (lesson.recording) scenes_.emplace(*lesson.recording);
  }

  Json write() {
    Json pages = Json::array();
    for (const lessons::Page& page : lesson_.pages) {
      Json versions = Json::array({pageAsJson(page, asWritten_)});
      if (const auto* edit = page.find<lessons::Edit>()) {
        const std::string edited = edit->toggledIn(lesson_.example).value_or(lesson_.example);
        versions.push_back(pageAsJson(page, versionOf(edited)));
      }
      pages.push_back({{"title", proseAsJson(RichText::format(page.title))},
                       {"versions", std::move(versions)}});
    }
    return {{"title", lesson_.title},
            {"summary", proseAsJson(lesson_.summary)},
            {"teaches", lesson_.teaches},
            {"pages", std::move(pages)},
            {"markup", markup_.take()},
            {"conversions", conversions_.take()},
            {"recording", scenes_ ? scenes_->take() : Json()}};
  }

 private:
  ExampleVersion versionOf(const std::string& text) {
    lessons::Example example = lessons::Example::traced(lesson_, text);
    const int conversion = conversions_.indexOf(text, [&] {
      if (example.trace().stages().empty())
        throw InputError({"the example has no stage to show", lesson_.path});
      return conversionData(example.trace(), *SourceFile::fromText(lesson_.exampleName(), text),
                            lesson_.subject, SourceExtent::WholeFile);
    });
    return {std::move(example), conversion};
  }

  /// As written, a page ends with its edit.
  Json pageAsJson(const lessons::Page& page, const ExampleVersion& version) {
    const bool isEdited = &version != &asWritten_;
    Json blocks = Json::array();
    const ExampleVersion* toldOf = &asWritten_;
    for (const lessons::Block& block : page.blocks) {
      const Versions versions{version, *toldOf};
      blocks.push_back(
          std::visit([&](const auto& each) { return blockAsJson(each, versions); }, block.content));
      if (!std::holds_alternative<lessons::Edit>(block.content)) continue;
      if (!isEdited) break;
      toldOf = &version;
    }
    return {{"conversion", version.conversion},
            {"show", isEdited ? targetAfterEdit(page.show, version) : targetOf(page.show, version)},
            {"blocks", std::move(blocks)}};
  }

  /// The one on show, and the one that a block was written about.
  struct Versions {
    const ExampleVersion& shown;
    const ExampleVersion& toldOf;
  };

  static Json stopTarget(trace::Stop stop, const ExampleVersion& version) {
    return {{"view", "steps"},
            {"conversion", version.conversion},
            {"stop", stopAsJson(version.example.trace(), stop)}};
  }

  Json targetOf(const lessons::Anchor& anchor, const ExampleVersion& version) {
    const lessons::Target target = version.example.locate(anchor);
    if (const auto* stop = std::get_if<trace::Stop>(&target)) return stopTarget(*stop, version);
    if (const auto* scene = std::get_if<lessons::Scene>(&target))
      return scenes_ ? scenes_->targetOf(*scene) : Json();
    return {{"view", "steps"},
            {"conversion", version.conversion},
            {"line", version.example.lineOf(std::get<Span>(target))}};
  }

  /// The recording is of the example as written, and an edit may remove what the page showed.
  Json targetAfterEdit(const lessons::Anchor& anchor, const ExampleVersion& version) {
    try {
      if (anchor.part == lessons::Anchor::Part::Conversion) return targetOf(anchor, version);
    } catch (const InputError&) {
      return stopTarget(trace::lastStop(version.example.trace()), version);
    }
    return stopTarget({}, version);
  }

  Json blockAsJson(const lessons::Prose& prose, Versions versions) {
    Json targets = Json::array();
    const std::string html = lessons::proseAsHtml(prose, [&](const lessons::Link& link) {
      try {
        const std::string label = versions.shown.example.labelOf(link).html;
        targets.push_back(targetOf(link.anchor, versions.shown));
        return fmt::format(R"(<a href="#" data-target="{}">{}</a>)", targets.size() - 1, label);
      } catch (const InputError&) {
        // The edit has removed what it led to.
        return versions.toldOf.example.labelOf(link).html;
      }
    });
    return {{"kind", "prose"},
            {"markup", markup_.indexOf(html, [&] { return Json(html); })},
            {"targets", std::move(targets)}};
  }

  Json blockAsJson(const lessons::Question& question, Versions versions) {
    const lessons::Quiz quiz = lessons::pose(question, versions.toldOf.example);
    Json options = Json::array();
    for (const lessons::Option& option : quiz.options) {
      options.push_back({{"label", option.label},
                         {"holds", option.holds},
                         {"why", proseAsJson(lessons::withoutLinks(option.why))}});
    }
    Json proof = quiz.proof ? stopTarget(*quiz.proof, versions.toldOf) : Json();
    if (question.then) proof = targetOf(*question.then, versions.toldOf);
    return {{"kind", "question"},
            {"picksOne", quiz.picksOne},
            {"isCode", !question.hasOwnChoices()},
            {"options", std::move(options)},
            {"grades", sentencesOfGrades(quiz)},
            {"proof", std::move(proof)}};
  }

  static Json blockAsJson(const lessons::Snippet& snippet, Versions /*versions*/) {
    return {{"kind", "snippet"}, {"code", snippet.code}};
  }

  static Json blockAsJson(const lessons::Edit& edit, Versions /*versions*/) {
    return {
        {"kind", "edit"}, {"label", edit.label}, {"before", edit.before}, {"after", edit.after}};
  }

  static Json blockAsJson(const lessons::Call& call, Versions /*versions*/) {
    return {{"kind", "call"}, {"code", call.code}, {"eager", call.python}, {"graph", call.graph}};
  }

  const lessons::Lesson& lesson_;
  Pool conversions_;
  Pool markup_;
  ExampleVersion asWritten_;
  std::optional<LessonScenes> scenes_;
};

}  // namespace

Json lessonData(const lessons::Lesson& lesson) {
  return LessonWriter(lesson).write();
}

}  // namespace aglens::pages
