#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "aglens/options.h"

// The offered API, which later releases keep. Every header outside this folder is internal.
// All text is UTF-8. The code that is converted is parsed, and never run.

namespace aglens {
inline namespace v1 {

/// A place in the user's file, counted from 1. A line of 0 means no place.
struct Place {
  int line = 0;
  int column = 0;
  /// In a notebook, the cell, from which `line` then counts. Otherwise 0.
  int cell = 0;
};

/// Bad input. `what()` is "FILE:LINE:COLUMN: error: CAUSE".
class Error : public std::runtime_error {
 public:
  Error(const std::string& message, Place place) : std::runtime_error(message), place_(place) {}
  [[nodiscard]] Place place() const { return place_; }

 private:
  Place place_;
};

struct Function {
  /// Dotted, as in "Model.call".
  std::string name;
  Place place;
};

/// A parsed Python file or notebook. Copies share it, and so may threads.
class Module {
 public:
  /// These throw Error for what CPython 3.12 would not compile, but for a notebook's cell.
  static Module open(const std::string& path);
  static Module fromSource(std::string source, std::string name = "<source>");
  /// The same for another version of Python. Give the conversion's `Options` the same versions.
  static Module open(const std::string& path, Versions versions);
  static Module fromSource(std::string source, std::string name, Versions versions);

  [[nodiscard]] std::vector<Function> functions() const;
  /// The syntax error of each cell of a notebook that does not compile, and so is skipped.
  [[nodiscard]] std::vector<Error> skippedCells() const;

 private:
  friend class Conversion;
  struct Data;
  explicit Module(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

  std::shared_ptr<const Data> data_;
};

/// A node of one stage's syntax tree.
struct SyntaxNode {
  /// The same in every stage that holds the node.
  unsigned id = 0;
  /// The index of its parent in the same list, or -1.
  int parent = -1;
  /// As in Python's `ast` module, such as "If".
  std::string kind;
  /// Its name, operator or value, for display.
  std::string detail;
  /// Its bytes in the stage's text.
  std::size_t begin = 0;
  std::size_t end = 0;
  /// What it stands for in the user's file, and the step that made it; 0 if the user wrote it.
  Place origin;
  int step = 0;
};

/// One rule, applied at one node.
struct Step {
  /// Counted from 1 over the whole conversion.
  int number = 0;
  std::string rule;
  Place origin;
  std::string why;
};

/// AutoGraph's refusal, after which `tf.function` runs the function unconverted.
struct Rejection {
  /// A stage, or "analysis" or "load".
  std::string stage;
  Place place;
  std::string message;
};

struct Caveat {
  Place place;
  std::string message;
};

/// Walks through the conversion of one function. One thread at a time may use it.
///
///     aglens::Conversion conversion(aglens::Module::open("model.py"), "Model.call");
///     while (conversion.nextStage()) std::cout << conversion.stage() << '\n' << conversion.text();
class Conversion {
 public:
  /// `function` is NAME, NAME:LINE or "NAME:cell N". Throws Error if there is none. The features
  /// that its `tf.function` decorator turns on are added to those of `options`.
  Conversion(const Module& module, std::string_view function, const Options& options = {});
  Conversion(Conversion&& other) noexcept;
  Conversion& operator=(Conversion&& other) noexcept;
  ~Conversion();

  /// Moves on by one stage, the first time to `parse`. At the end or at a refusal it gives false,
  /// and stays where it is.
  bool nextStage();

  /// These describe the current stage's result, and are empty before the first.
  [[nodiscard]] std::string stage() const;
  [[nodiscard]] std::string text() const;
  /// Parents stand before their children.
  [[nodiscard]] std::vector<SyntaxNode> tree() const;
  /// What the analyses say of a node of `tree()`, worded for people, under labels such as "reads",
  /// "writes", "live before", "live after", "defined before", "directive" and "extra test".
  [[nodiscard]] std::map<std::string, std::string> annotations(const SyntaxNode& node) const;
  [[nodiscard]] std::vector<Step> steps() const;

  /// Set if the function is refused, whatever the current stage.
  [[nodiscard]] std::optional<Rejection> rejection() const;
  /// The options in effect, with the features of the decorator.
  [[nodiscard]] Options options() const;
  /// Why TensorFlow may not do what the stages show: the decorator turns AutoGraph off, or has
  /// options that TensorFlow ignores or that the file does not show.
  [[nodiscard]] std::vector<Caveat> caveats() const;

 private:
  struct Data;
  std::unique_ptr<Data> data_;
};

}  // namespace v1
}  // namespace aglens
