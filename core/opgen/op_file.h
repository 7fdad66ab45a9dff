#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "opgen/problems.h"
#include "opgen/settings.h"
#include "text/encoding.h"
#include "text/line_table.h"
#include "trace/trace.h"

namespace aglens::opgen {

struct OpSummary {
  /// Empty if the definition is too broken to have one.
  std::string name;
  /// The name of its Python function; empty if it gets none.
  std::string function;
  /// Its whole definition, in `OpFile::text()`.
  Span span;
  Problems problems;
};

struct Survey {
  /// In the order of the file, the broken ones too.
  std::vector<OpSummary> ops;
  /// Every problem: the ops', and those that belong to no op. Some may lie in an ApiDef file.
  Problems problems;
};

struct Module {
  /// The wrappers of the ops that have no error; empty if errors leave no op.
  std::string python;
  Problems problems;
};

class OpFile;
using OpFilePointer = std::shared_ptr<const OpFile>;
struct Definitions;

/// An OpList as text to show and edit, and what it takes to save it as it was stored.
/// It never changes, so threads may share it.
class OpFile {
 public:
  /// Text or binary, told apart by content. Throws InputError only for text that is not UTF-8.
  static OpFilePointer fromBytes(std::string path, std::string bytes);

  /// This file after an edit: the same path and way of storing, with other text.
  [[nodiscard]] OpFilePointer withText(std::string text) const;
  /// The bytes to save. Throws InputError if the file is binary and something would be lost.
  [[nodiscard]] std::string toBytes() const;

  [[nodiscard]] const std::string& path() const;
  /// UTF-8 with "\n" line ends, for a binary file too. Every Span counts bytes of it.
  [[nodiscard]] const std::string& text() const;

  [[nodiscard]] Survey survey(const Settings& settings) const;
  /// How the wrapper of `Survey::ops[op]` is made. The trace of an op that gets no wrapper has a
  /// refusal. It may outlive this file.
  [[nodiscard]] std::unique_ptr<trace::Trace> trace(size_t op, const Settings& settings) const;
  [[nodiscard]] Module generate(const Settings& settings) const;

 private:
  struct Storage {
    bool binary = false;
    text::TextFormat format;
  };

  Storage storage_;
  /// The bytes that were read, until the text is edited.
  std::string stored_;
  /// What could not be read of a binary file, and so is missing from the text.
  std::vector<Diagnostic> damage_;
  std::shared_ptr<const Definitions> definitions_;
};

using ModuleSink = std::function<void(std::string_view python)>;

/// Writes the module for a file's bytes, a piece at a time. Unlike OpFile, it never turns a
/// binary list into text. Throws InputError for text that is not UTF-8.
Problems writeModule(const std::string& path, std::string_view bytes, const Settings& settings,
                     const ModuleSink& sink);

/// A Python program, for `python -c`, that writes the ops of the TensorFlow that it finds to
/// standard output, as a binary OpList.
std::string_view registryScript();

}  // namespace aglens::opgen
