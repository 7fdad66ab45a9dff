#include "check/silencing.h"

#include <algorithm>

#include "check/rules.h"
#include "text/near_names.h"

namespace aglens::check {
namespace {

std::vector<std::string_view> splitCodes(std::string_view list) {
  std::vector<std::string_view> codes;
  for (size_t begin = 0; (begin = list.find_first_not_of(", ", begin)) != std::string_view::npos;) {
    codes.push_back(list.substr(begin, list.find_first_of(", ", begin) - begin));
    begin += codes.back().size();
  }
  return codes;
}

std::set<std::string_view> codesNamed(const std::vector<std::string>& lists) {
  std::set<std::string_view> codes;
  for (const std::string& list : lists) {
    for (const std::string_view name : splitCodes(list)) {
      std::vector<std::string> known;
      bool found = false;
      for (const CheckRule& rule : checkRules()) {
        known.emplace_back(rule.code);
        if (name != rule.code && name != nameOf(rule.severity)) continue;
        codes.insert(rule.code);
        found = true;
      }
      if (!found) throw InputError({unknownName("code", name, known)});
    }
  }
  return codes;
}

struct Silencer {
  Span covered;
  /// Empty for all.
  std::vector<std::string_view> codes;
};

Span spanCoveredFrom(const ParsedModule& module, size_t hash) {
  const LineTable& lines = module.source().lines();
  int line = lines.lineOf(static_cast<uint32_t>(hash));
  if (module.source().text().find_first_not_of(" \t", lines.line(line).begin) == hash) ++line;
  const Span text = lines.line(line);
  for (const FunctionEntry& function : module.functions()) {
    if (function.line == line || text.contains(function.span.begin)) return function.span;
  }
  return {text.begin, text.end + 1};
}

std::vector<Silencer> silencersIn(const ParsedModule& module) {
  constexpr std::string_view kMark = "aglens: ignore";
  constexpr std::string_view kWholeFile = "-file";
  const std::string_view text = module.source().text();
  std::vector<Silencer> silencers;
  for (size_t at = text.find(kMark); at != std::string_view::npos; at = text.find(kMark, at + 1)) {
    const size_t hash = at == 0 ? at : text.find_last_not_of(' ', at - 1);
    if (hash == std::string_view::npos || text[hash] != '#') continue;
    std::string_view rest = text.substr(at + kMark.size());
    rest = rest.substr(0, rest.find('\n'));
    Silencer silencer{{0, static_cast<uint32_t>(text.size())}};
    if (rest.starts_with(kWholeFile)) {
      rest.remove_prefix(kWholeFile.size());
    } else {
      silencer.covered = spanCoveredFrom(module, hash);
    }
    if (rest.starts_with('[')) silencer.codes = splitCodes(rest.substr(1, rest.find(']') - 1));
    silencers.push_back(std::move(silencer));
  }
  return silencers;
}

}  // namespace

CodeFilter::CodeFilter(const std::vector<std::string>& selected,
                       const std::vector<std::string>& ignored)
    : off_(codesNamed(ignored)) {
  const std::set<std::string_view> on = codesNamed(selected);
  for (const CheckRule& rule : checkRules()) {
    if (!on.empty() && !on.contains(rule.code)) off_.insert(rule.code);
  }
}

size_t removeSilenced(const ParsedModule& module, std::vector<Finding>& findings) {
  if (findings.empty()) return 0;
  const std::vector<Silencer> silencers = silencersIn(module);
  return std::erase_if(findings, [&](const Finding& finding) {
    return std::ranges::any_of(silencers, [&](const Silencer& silencer) {
      return silencer.covered.contains(finding.span.begin) &&
             (silencer.codes.empty() || std::ranges::count(silencer.codes, finding.code) != 0);
    });
  });
}

}  // namespace aglens::check
