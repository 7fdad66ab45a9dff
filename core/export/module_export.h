#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "aglens/options.h"
#include "export/mapped_text.h"
#include "pipeline/stages.h"
#include "syntax/parsed_module.h"

namespace aglens::inference {
class Inference;
}  // namespace aglens::inference

namespace aglens::exporting {

/// Where an exported module gets `ag__`.
enum class Runtime {
  /// From TensorFlow if it can be imported, and otherwise from a copy of the Python runtime. A file
  /// that cannot run without TensorFlow gets no copy.
  Either,
  TensorFlow,
  Python,
};

/// Which functions are converted, where none is named.
enum class Selection {
  /// Every outermost one, unless the files show that converting it would break the program.
  Outermost,
  /// Those that TensorFlow converts when the program runs.
  AsTensorFlow,
};

enum class Style { Exact, Readable };

struct ModuleRequest {
  Options options;
  /// Entries of the module. Empty to leave the choice to `selection`.
  std::vector<const syntax::FunctionEntry*> functions;
  std::string stage{pipeline::nameOf(pipeline::StageId::Output)};
  Runtime runtime = Runtime::Either;
  Selection selection = Selection::Outermost;
  Style style = Style::Exact;
  /// Texts that stand in for files of the project, such as those with unsaved edits.
  std::vector<SourcePointer> edited;
  /// Asked between functions. True ends the work with an InputError.
  std::function<bool()> cancelled;
};

/// Why a function stays as written.
enum class LeftBecause : uint8_t {
  Eager,
  /// TensorFlow traces it, but does not convert it.
  Unconverted,
  /// The files do not show how it is run.
  Unknown,
  /// TensorFlow converts it, but an export cannot.
  ConvertedLater,
  Refused,
  /// Its decorator or its name says so.
  Exempt,
};

/// What became of the functions of one module or several.
struct ModuleOutcome {
  int converted = 0;
  /// Those of them that still run as written outside a graph.
  int withEagerBody = 0;
  /// Those of them that TensorFlow traces without converting them.
  int beyondTensorFlow = 0;
  /// Those of them that conversion changes, and of which the files do not show how they are run.
  int ofUnknownUse = 0;
  std::map<LeftBecause, int> left;
  /// One for each function that stays as written because AutoGraph refuses it.
  std::vector<Diagnostic> warnings;
  /// Where the export may not do what the input does, or lacks a part of it.
  std::vector<Diagnostic> risks;
  /// On the decorators of the converted functions.
  std::vector<Diagnostic> caveats;

  void add(const ModuleOutcome& other);
  /// Whether what the files show of the program has changed the result.
  [[nodiscard]] bool restsOnInference() const;
  /// "Converted 2 functions. Left as written: 1 that runs only eagerly."
  [[nodiscard]] std::string describe() const;
  /// How converting more than TensorFlow is known to may change the program; empty if it cannot.
  [[nodiscard]] std::string describeDoubts() const;
};

struct ExportedModule : ModuleOutcome {
  /// UTF-8, whatever the source was stored in.
  MappedText code;
  /// What the origins in `code` refer to: the file, or a notebook's plain Python.
  SourcePointer source;
  bool importsSharedRuntime = false;
  /// False if the file can stand in for its export.
  bool differs = false;
};

/// Says whether the dotted path of an import leads into a file that is exported too.
using ExportedPaths = std::function<bool(std::string_view)>;

/// What the export of one file needs to know of its package.
struct PlaceInPackage {
  /// How many folders above the file's own the shared runtime is.
  int foldersUp = 0;
  ExportedPaths isExported;
  /// Whether any file of its program may have `tf.function`s run eagerly.
  bool graphsMayBeOff = false;
};

/// The user's whole file, with converted bodies in its functions. Throws InputError.
ExportedModule exportModule(const syntax::ModulePointer& module, const ModuleRequest& request);

/// The same for a file of a package. `program` may be null. Use it under `withDeepStack`.
ExportedModule exportPackageModule(const syntax::ModulePointer& module,
                                   const ModuleRequest& request,
                                   const inference::Inference* program,
                                   const PlaceInPackage& place);

}  // namespace aglens::exporting
