#include "syntax/parse/notebook_cell.h"

#include <algorithm>
#include <array>

#include "syntax/lex/scanner.h"
#include "text/pasted_code.h"
#include "text/words.h"

namespace aglens::syntax {
namespace {

constexpr std::string_view kBlanks = " \t";
constexpr std::string_view kTime = "%time ";

/// The cell magics whose body is Python.
constexpr std::array<std::string_view, 8> kMagicsOfPython{"capture", "debug", "prun",   "python",
                                                          "python3", "time",  "timeit", "px"};

/// The line magics of IPython and of its Jupyter kernel, which a cell of one line may name alone.
constexpr std::string_view kLineMagics =
    " alias alias_magic autoawait autocall automagic autoreload autosave bookmark cat cd clear"
    " colors conda config connect_info cp debug dhist dirs doctest_mode ed edit env gui hist"
    " history killbgscripts ldir less lf lk ll load load_ext loadpy logoff logon logstart logstate"
    " logstop ls lsmagic lx macro magic mamba man matplotlib micromamba mkdir more mv notebook page"
    " pastebin pdb pdef pdoc pfile pinfo pinfo2 pip popd pprint precision prun psearch psource"
    " pushd pwd pycat pylab qtconsole quickref recall rehashx reload_ext rep rerun reset"
    " reset_selective rm rmdir run save sc set_env sx system tb tensorboard time timeit unalias"
    " unload_ext uv who who_ls whos xdel xmode ";

std::string_view marginOf(std::string_view line) {
  return line.substr(0, line.find_first_not_of(kBlanks));
}

bool holdsCode(std::string_view line) {
  return !text::trimmed(line).empty() && !text::trimmed(line).starts_with('#');
}

/// Keeps of each line the part of it that `keep` gives.
template <typename Keep>
Excerpt cutLines(const Excerpt& code, Keep keep) {
  const auto offsetOf = [&](std::string_view part) {
    return static_cast<uint32_t>(part.data() - code.text().data());
  };
  Excerpt cut;
  for (const std::string_view line : text::split(code.text(), '\n')) {
    const std::string_view kept = keep(line);
    cut.copy(code, {offsetOf(kept), offsetOf(kept.substr(kept.size()))});
    const uint32_t end = offsetOf(line.substr(line.size()));
    cut.copy(code, {end, std::min(end + 1, code.size())});
  }
  return cut;
}

/// Up to version 8, IPython drops the first line's indentation; later, that of all lines. This
/// accepts what either does.
Excerpt withoutMargin(const Excerpt& code) {
  const std::vector<std::string_view> lines = text::split(code.text(), '\n');
  const auto firstCode = std::ranges::find_if(lines, holdsCode);
  if (firstCode == lines.end()) return code;
  const std::string_view margin = marginOf(*firstCode);
  const auto first =
      std::ranges::find_if(lines, [](auto line) { return !text::trimmed(line).empty(); });
  if (margin.empty() || !first->starts_with(margin)) return code;
  return cutLines(code, [&](std::string_view line) {
    return line.substr(line.starts_with(margin) ? margin.size() : 0);
  });
}

Excerpt withoutPrompts(const Excerpt& code) {
  const std::vector<std::string_view> lines = text::split(code.text(), '\n');
  const auto first = std::ranges::find_if(lines, holdsCode);
  if (first == lines.end()) return code;
  // Someone who copies from a session often misses the first prompt.
  const auto isPrompted = [](std::string_view line) {
    return (marginOf(line).empty() && text::promptSize(line, false) != 0) ||
           text::trimmed(line).starts_with("...:");
  };
  if (text::promptSize(*first, false) == 0 && !isPrompted(*first) &&
      (std::next(first) == lines.end() || !isPrompted(*std::next(first)))) {
    return code;
  }
  return cutLines(code, [](std::string_view line) {
    return line.substr(std::max(text::promptSize(line, false), text::promptSize(line, true)));
  });
}

void skipMagic(PlainCell& cell, const Excerpt& code, Span range) {
  addAsComment(cell.code, code, range);
  cell.magics.push_back(code.toSource(range));
}

/// Replaces the line magics, shell commands and requests for help in a cell's body.
class MagicReplacer {
 public:
  MagicReplacer(const Excerpt& code, PlainCell& python)
      : code_(code), text_(code.text()), python_(python) {}

  void run() {
    while (at_ < code_.size()) {
      copyTo(afterBlanks(at_));
      statement();
      copyTo(std::min(at_ + 1, code_.size()));
    }
  }

 private:
  [[nodiscard]] std::string_view from(uint32_t at) const {
    return std::string_view(text_).substr(at);
  }
  [[nodiscard]] uint32_t afterBlanks(uint32_t at) const {
    return at + static_cast<uint32_t>(marginOf(from(at)).size());
  }
  [[nodiscard]] uint32_t lineEnd(uint32_t at) const {
    return static_cast<uint32_t>(std::min(text_.find('\n', at), text_.size()));
  }

  void copyTo(uint32_t end) {
    python_.code.copy(code_, {at_, end});
    at_ = end;
  }

  /// Where the Python after `%time` starts, if there is any. Otherwise `at`.
  [[nodiscard]] uint32_t afterTime(uint32_t at) const {
    if (!from(at).starts_with(kTime)) return at;
    const uint32_t timed = afterBlanks(at + kTime.size());
    return std::string_view("-#\n").find(text_[timed]) == std::string_view::npos &&
                   timed < code_.size()
               ? timed
               : at;
  }

  void statement() {
    at_ = afterTime(at_);
    if (at_ == code_.size()) return;
    if (std::string_view("%!?,;/").find(text_[at_]) != std::string_view::npos) {
      replaceUpTo(at_);
      return;
    }
    const LogicalLine line = scanLogicalLine(text_, at_);
    const uint32_t value = assignedValue(line);
    if (value != 0 && afterTime(value) != value) {
      copyTo(value);
      at_ = afterTime(value);
      copyTo(lineEnd(scanLogicalLine(text_, at_).end));
    } else if (value != 0 && (text_[value] == '!' ||
                              (text_[value] == '%' && isAsciiWordPart(text_[value + 1])))) {
      replaceUpTo(value);
    } else if (!line.isComplete && asksForHelp(line.end)) {
      replaceUpTo(line.end);
    } else {
      copyTo(lineEnd(line.end));
    }
  }

  /// Where the value of an assignment starts, or 0.
  [[nodiscard]] uint32_t assignedValue(const LogicalLine& line) const {
    int depth = 0;
    for (const Token& token : line.tokens) {
      depth += token.bracketChange();
      if (depth == 0 && token.is(Tok::Equals)) return afterBlanks(token.span.end);
    }
    return 0;
  }

  /// As in `tf.function?` and `np.*load*??`. No Python has a `?` outside strings and comments.
  [[nodiscard]] bool asksForHelp(uint32_t fault) const {
    const std::string_view rest = text::trimmed(Span{fault, lineEnd(fault)}.of(text_));
    if (fault == at_ || (rest != "?" && rest != "??")) return false;
    const char last = text_[fault - 1];
    return isAsciiWordPart(last) || !isAscii(last) || last == '*' || last == ']';
  }

  /// The command goes on to the end of the line of `inside`, and past it after a backslash.
  void replaceUpTo(uint32_t inside) {
    uint32_t end = lineEnd(inside);
    while (end + 1 < code_.size() && text_[end - 1] == '\\') end = lineEnd(end + 1);
    skipMagic(python_, code_, {at_, end});
    at_ = end;
  }

  const Excerpt& code_;
  const std::string& text_;
  PlainCell& python_;
  uint32_t at_ = 0;
};

bool isBareMagic(const std::vector<std::string_view>& lines, std::string_view line,
                 const std::unordered_set<std::string_view>& globals) {
  if (std::ranges::count_if(lines, holdsCode) != 1) return false;
  const std::string_view word = line.substr(0, line.find_first_of(kBlanks));
  const std::string_view rest = text::trimmed(line.substr(word.size()));
  return kLineMagics.find(' ' + std::string(word) + ' ') != std::string_view::npos &&
         !globals.contains(word) && !rest.starts_with('=') && !rest.starts_with(',');
}

}  // namespace

void addAsComment(Excerpt& python, const Excerpt& code, Span range) {
  const Span origin = code.toSource(range);
  python.substitute("pass", origin);
  python.substitute("  # ", {origin.end - 1, origin.end});
  for (uint32_t at = range.begin; at < range.end; ++at) {
    // Python allows no NUL even in a comment.
    if (code.text()[at] != '\0') python.copy(code, {at, at + 1});
    if (code.text()[at] == '\n') python.substitute("# ", code.toSource({at, at + 1}));
  }
}

PlainCell cellAsPython(const Excerpt& cell, const std::unordered_set<std::string_view>& globals) {
  constexpr int kMaxNestedMagics = 8;
  PlainCell python;
  Excerpt code = withoutPrompts(cell);
  for (int nesting = 0; nesting < kMaxNestedMagics; ++nesting) {
    code = withoutMargin(code);
    const std::vector<std::string_view> lines = text::split(code.text(), '\n');
    // Colab also runs a cell magic that stands below the comments of a form.
    const auto first = std::ranges::find_if(lines, holdsCode);
    if (first == lines.end()) break;
    const std::string_view line = text::trimmed(*first);
    const bool isCellMagic = line.starts_with("%%") && !line.ends_with('?');
    if (!isCellMagic && !isBareMagic(lines, line, globals)) break;

    const auto begin = static_cast<uint32_t>(line.data() - code.text().data());
    const std::string_view name = line.substr(2, line.find_first_of(kBlanks) - 2);
    const bool runsBody = name == "aglens" && line.find(" --run") != std::string_view::npos;
    const bool skipsAll =
        isCellMagic && !runsBody && std::ranges::count(kMagicsOfPython, name) == 0;
    const auto end = static_cast<uint32_t>(skipsAll ? code.text().find_last_not_of(" \t\n") + 1
                                                    : begin + line.size());
    python.code.copy(code, {0, static_cast<uint32_t>(first->data() - code.text().data())});
    skipMagic(python, code, {begin, end});
    Excerpt body;
    body.copy(code, {end, code.size()});
    code = std::move(body);
  }
  MagicReplacer(code, python).run();
  return python;
}

}  // namespace aglens::syntax
