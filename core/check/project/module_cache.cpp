#include "check/project/module_cache.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include "support/disk_state.h"
#include "support/files.h"
#include "trace/highlight.h"

namespace aglens::check {
namespace {

std::vector<std::string> importWordsIn(std::string_view text) {
  std::set<std::string_view> words;
  for (size_t at = text.find("import"); at < text.size(); at = text.find("import", at)) {
    const size_t begin = text.rfind('\n', at) + 1;
    size_t end = std::min(text.find('\n', at), text.size());
    while (end < text.size() && text[end - 1] == '\\')
      end = std::min(text.find('\n', end + 1), text.size());
    if (text.substr(at, end - at).find('(') != std::string_view::npos)
      end = std::max(end, std::min(text.find(')', at), text.size()));
    for (at = begin; at < end; ++at) {
      const size_t first = at;
      while (at < end && trace::isWordByte(text[at])) ++at;
      if (at != first) words.insert(text.substr(first, at - first));
    }
  }
  return {words.begin(), words.end()};
}

}  // namespace

void ModuleCache::setEdited(std::vector<SourcePointer> edited) {
  const std::lock_guard lock(editedMutex_);
  edited_ = std::move(edited);
}

SourcePointer ModuleCache::editedAt(const std::string& path) {
  const std::lock_guard lock(editedMutex_);
  const auto found = std::ranges::find_if(edited_, [&](const SourcePointer& source) {
    return support::leadToOneFile(path, source->path());
  });
  return found == edited_.end() ? nullptr : *found;
}

ModuleCache::Entry& ModuleCache::entryFor(const std::string& path) {
  const Entry now{support::FileStamp::of(path), editedAt(path)};
  Entry& entry = entries_[path];
  if (entry.stamp != now.stamp || entry.edited != now.edited) entry = now;
  return entry;
}

syntax::ModulePointer ModuleCache::moduleAt(const std::string& path) {
  const std::lock_guard lock(mutex_);
  Entry& entry = entryFor(path);
  if (entry.module) return *entry.module;
  // Evidence names the file as the user would.
  std::error_code ignored;
  const std::string relative =
      std::filesystem::path(path).lexically_proximate(std::filesystem::current_path(ignored));
  const std::string& name = relative.starts_with("..") || relative == "-" ? path : relative;
  try {
    return entry.module.emplace(
        entry.edited ? syntax::ParsedModule::parseEdited(entry.edited->withPath(name))
                     : syntax::ParsedModule::parse(support::readSource(name)));
  } catch (const InputError&) {
    return entry.module.emplace();
  }
}

std::vector<std::string> ModuleCache::importWordsAt(const std::string& path) {
  const std::lock_guard lock(mutex_);
  Entry& entry = entryFor(path);
  if (entry.importWords) return *entry.importWords;
  try {
    const SourcePointer source = entry.edited ? entry.edited : support::readSource(path);
    return entry.importWords.emplace(importWordsIn(source->text()));
  } catch (const InputError&) {
    return entry.importWords.emplace();
  }
}

}  // namespace aglens::check
