#include "program/op_program.h"

#include "text/near_names.h"

namespace aglens::program {
namespace {

class OpProgram : public Program {
 public:
  OpProgram(SourcePointer source, opgen::OpFilePointer file, opgen::Settings settings)
      : Program(std::move(source)),
        file_(std::move(file)),
        settings_(std::move(settings)),
        survey_(file_->survey(settings_)) {
    for (const opgen::OpSummary& op : survey_.ops) {
      entries_.push_back({op.name.empty() ? "(no name)" : op.name, op.span});
    }
  }

  [[nodiscard]] const std::vector<Entry>& entries() const override { return entries_; }

  [[nodiscard]] int entryNamed(std::string_view name) const override {
    std::vector<std::string> names;
    for (const opgen::OpSummary& op : survey_.ops) {
      if (op.name == name || op.function == name) return static_cast<int>(names.size());
      names.push_back(op.name);
    }
    throw InputError({text::unknownName("op", name, names), file_->path()});
  }

  [[nodiscard]] std::vector<SourceProblem> problems() const override {
    std::vector<SourceProblem> problems;
    const auto add = [&](Severity severity, const std::vector<Diagnostic>& diagnostics) {
      for (const Diagnostic& each : diagnostics) {
        const bool here = each.file == file_->path();
        problems.push_back({severity, here ? each.span : Span{},
                            here ? each.message : text::formatDiagnostic(each)});
      }
    };
    add(Severity::Error, survey_.problems.errors);
    add(Severity::Warning, survey_.problems.warnings);
    return problems;
  }

  [[nodiscard]] TracePointer trace(int entry, const Options& /*options*/) const override {
    return file_->trace(entry, settings_);
  }

  [[nodiscard]] EntryStatus status(int entry, const Options& /*options*/) const override {
    const opgen::OpSummary& op = survey_.ops[entry];
    const auto& [errors, warnings] = op.problems;
    if (!errors.empty()) return {Severity::Error, "invalid", errors.front().message};
    if (!warnings.empty()) return {Severity::Warning, "warning", warnings.front().message};
    if (op.function.empty()) return {Severity::Note, "skipped"};
    return {Severity::None, "wrapped", "as " + op.function};
  }

 private:
  opgen::OpFilePointer file_;
  opgen::Settings settings_;
  opgen::Survey survey_;
  std::vector<Entry> entries_;
};

opgen::OpFilePointer editedOpFile(const opgen::OpFilePointer& file, const SourceFile& source) {
  return source.text() == file->text() ? file : file->withText(source.text());
}

/// A named type, so that a kind can be asked for its file.
struct OpParser {
  opgen::OpFilePointer file;
  opgen::Settings settings;

  ProgramPointer operator()(const SourcePointer& source, const Versions& /*versions*/) const {
    return std::make_shared<OpProgram>(source, editedOpFile(file, *source), settings);
  }
};

}  // namespace

const Language kOpList{.entryName = "op",
                       .anEntry = "an op",
                       .listTitle = "Ops",
                       .treeTitle = "Structure",
                       .refusalTitle = "No wrapper",
                       .indentation = 2};

opgen::OpFilePointer opFileOf(const DocumentKind& kind) {
  const auto* parser = kind.parse.target<OpParser>();
  return parser == nullptr ? nullptr : parser->file;
}

DocumentKind opKind(const opgen::OpFilePointer& file, const opgen::Settings& settings) {
  return {&kOpList, OpParser{file, settings},
          [file](const SourceFile& source) {
            const bool becomesText =
                source.path() != file->path() && source.path().ends_with(".pbtxt");
            if (source.path().ends_with(".pb") && file->path().ends_with(".pbtxt")) {
              throw InputError({"a text op list can only be saved as .pbtxt", source.path()});
            }
            return becomesText ? source.text() : editedOpFile(file, source)->toBytes();
          },
          [dialect = settings.dialect](const Versions& /*versions*/) {
            return "Op wrappers in the dialect " + std::string(dialectName(dialect));
          }};
}

}  // namespace aglens::program
