#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "aglens/options.h"
#include "text/source_file.h"
#include "trace/trace.h"

namespace aglens::program {

using TracePointer = std::shared_ptr<const trace::Trace>;

/// Something in a file that can be stepped through: a function or an op.
struct Entry {
  std::string name;
  Span span;
};

enum class Severity { None, Note, Warning, Error };

struct EntryStatus {
  enum class Unconverted : uint8_t { No, Perhaps, Probably };

  Severity severity = Severity::None;
  /// A word or two; empty while the status is unknown.
  std::string summary;
  std::string detail;
  /// Whether it is neither good nor bad news, as for a function that never ran.
  bool isNeutral = false;
  /// Whether TensorFlow leaves it as it is written.
  Unconverted unconverted = Unconverted::No;
};

struct SourceProblem {
  Severity severity = Severity::Error;
  Span span;
  std::string message;
  /// The code that the program leaves out because of it, if any.
  Span skipped;
};

/// One version of a file, parsed. It never changes, so threads may share it.
class Program {
 public:
  explicit Program(SourcePointer source) : source_(std::move(source)) {}
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  virtual ~Program() = default;

  [[nodiscard]] const SourcePointer& source() const { return source_; }
  /// In the order of the file, outer entries before those in them.
  [[nodiscard]] virtual const std::vector<Entry>& entries() const = 0;
  /// The index of the entry that a user calls `name`. Throws InputError, with the near names.
  [[nodiscard]] virtual int entryNamed(std::string_view name) const = 0;
  /// The entry to show when the file is opened.
  [[nodiscard]] virtual int firstEntry() const { return 0; }
  /// What is wrong with the file, short of making it unreadable.
  [[nodiscard]] virtual std::vector<SourceProblem> problems() const { return {}; }
  [[nodiscard]] virtual TracePointer trace(int entry, const Options& options) const = 0;
  [[nodiscard]] virtual EntryStatus status(int entry, const Options& options) const = 0;
  /// A phrase for each option that is in force for an entry (or -1) and is not the default.
  [[nodiscard]] virtual std::vector<std::string> describeOptions(int /*entry*/,
                                                                 const Options& /*options*/) const {
    return {};
  }

 private:
  SourcePointer source_;
};

using ProgramPointer = std::shared_ptr<const Program>;

/// One entry of one version of a file.
struct EntryRef {
  ProgramPointer program;
  /// -1 if there is none.
  int index = -1;

  [[nodiscard]] const Entry* get() const {
    return index < 0 ? nullptr : &program->entries()[index];
  }
  bool operator==(const EntryRef&) const = default;
};

/// All that the views do differently for Python and for op lists.
struct Language {
  /// What an entry is called: alone, with an article, and as the title of a list.
  std::string_view entryName;
  std::string_view anEntry;
  std::string_view listTitle;
  std::string_view treeTitle;
  /// Heads the reason why an entry has no result. "{}" stands for the stage.
  std::string_view refusalTitle;
  int indentation = 4;
  /// Whether each step rewrites the user's code. Otherwise the steps write new code from nothing.
  bool rewritesSource = false;
  /// Makes pasted text fit for the source, if it needs that. `alone` says that it replaces all.
  std::optional<std::string> (*tidyPasted)(std::string_view pasted, bool alone) = nullptr;
};

/// What a document holds, and how to make sense of its text.
struct DocumentKind {
  const Language* language = nullptr;
  /// It may run on any thread. Throws InputError.
  std::function<ProgramPointer(const SourcePointer&, const Versions&)> parse;
  /// The bytes to save. Throws InputError.
  std::function<std::string(const SourceFile&)> toBytes;
  /// Whose behaviour the steps follow, for the status bar.
  std::function<std::string(const Versions&)> authority;
};

}  // namespace aglens::program
