#include "pages/course_page.h"

#include <nlohmann/json.hpp>

#include "lessons/reference.h"
#include "pages/embedded.h"
#include "pages/lesson_data.h"
#include "pages/page.h"
#include "pages/prose.h"

namespace aglens::pages {
namespace {

Json referenceAsJson() {
  Json sections = Json::array();
  for (const lessons::ReferenceSection& section : lessons::reference()) {
    Json entries = Json::array();
    for (const lessons::ReferenceEntry& entry : section.entries) {
      Json details = Json::array();
      for (const auto& [name, text] : entry.details)
        details.push_back(Json::array({name, proseAsJson(text)}));
      entries.push_back({{"name", entry.name},
                         {"isCode", entry.isCode},
                         {"meaning", proseAsJson(entry.meaning)},
                         {"details", std::move(details)}});
    }
    sections.push_back({{"title", section.title}, {"entries", std::move(entries)}});
  }
  return sections;
}

}  // namespace

std::string coursePage(std::span<const lessons::Lesson> course, const std::string& title,
                       const Progress& progress) {
  Json lessons = Json::array();
  for (const lessons::Lesson& lesson : course) {
    if (progress) progress(static_cast<int>(lessons.size()), static_cast<int>(course.size()));
    lessons.push_back(lessonData(lesson));
  }
  return assemblePage(
      {coursePageBody(), coursePageStyle(), coursePageScript()}, title,
      {{"title", title}, {"reference", referenceAsJson()}, {"lessons", std::move(lessons)}});
}

}  // namespace aglens::pages
