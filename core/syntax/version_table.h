#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "aglens/versions.h"

/// All that aglens does differently for another TensorFlow or Python. Other code asks `has`.
namespace aglens::syntax {

struct Product {
  std::string_view name;
  std::string_view flag;
  Version Versions::*version;
  Version oldest;
  Version newest;
};

inline constexpr Product kTensorFlow{
    "TensorFlow", "--tensorflow-version", &Versions::tensorFlow, {2, 10}, {2, 19}};
inline constexpr Product kPython{"Python", "--python-version", &Versions::python, {3, 9}, {3, 14}};
inline constexpr std::array kProducts{&kTensorFlow, &kPython};

/// For code that is only looked at, or that some Python has already accepted.
inline constexpr Versions kNewestVersions{kTensorFlow.newest, kPython.newest};

enum class Trait : uint8_t {
  MatchStatement,
  ExceptStar,
  StarInIndex,
  TypeParameters,
  TypeStatement,
  FreeFStringFields,
  TypeParameterDefaults,
  TemplateStrings,
  BareExceptionTypes,

  PrintsBareTuples,
  PrintsTightLambdas,
  RequotesFStrings,

  RetracesDatasetFunctions,
  ReadsNewSyntax,
  GraphsAssignmentExpressions,
  HasKeras3,
  LeavesTfKerasAlone,
};

struct TraitRow {
  Trait trait;
  const Product* product;
  Version since;
  /// For syntax, the subject of "… needs Python 3.10".
  std::string_view subject;
};

/// In the order of `Trait`.
// clang-format off
inline constexpr auto kTraitTable = std::to_array<TraitRow>({
    {Trait::MatchStatement,              &kPython,     {3, 10}, "a 'match' statement"},
    {Trait::ExceptStar,                  &kPython,     {3, 11}, "'except*'"},
    {Trait::StarInIndex,                 &kPython,     {3, 11}, "a '*' in an index"},
    {Trait::TypeParameters,              &kPython,     {3, 12}, "a list of type parameters"},
    {Trait::TypeStatement,               &kPython,     {3, 12}, "a 'type' statement"},
    {Trait::FreeFStringFields,           &kPython,     {3, 12}, "an f-string with its own quote, a backslash or a line break in a field"},
    {Trait::TypeParameterDefaults,       &kPython,     {3, 13}, "a default for a type parameter"},
    {Trait::TemplateStrings,             &kPython,     {3, 14}, "a template string"},
    {Trait::BareExceptionTypes,          &kPython,     {3, 14}, "a list of exception types without parentheses"},

    // How `ast.unparse` prints: `a, b = …` for `(a, b) = …`, and `lambda:` for `lambda :`. An
    // f-string whose parts agree on no quote gets escapes, where it used to come out broken.
    {Trait::PrintsBareTuples,            &kPython,     {3, 11}, ""},
    {Trait::PrintsTightLambdas,          &kPython,     {3, 11}, ""},
    {Trait::RequotesFStrings,            &kPython,     {3, 11}, ""},

    // As `tf.function` does after a trace that created variables. Earlier ones allow new variables.
    {Trait::RetracesDatasetFunctions,    &kTensorFlow, {2, 13}, ""},
    // Earlier ones require gast 0.4, which knows neither `:=` nor any later syntax.
    {Trait::ReadsNewSyntax,              &kTensorFlow, {2, 14}, ""},
    // A `:=` is a point of the control-flow graph, which makes the analyses fail on a nested one.
    {Trait::GraphsAssignmentExpressions, &kTensorFlow, {2, 16}, ""},
    // As `tf.keras`.
    {Trait::HasKeras3,                   &kTensorFlow, {2, 16}, ""},
    // The one change to AutoGraph's list of the modules that it does not convert.
    {Trait::LeavesTfKerasAlone,          &kTensorFlow, {2, 17}, ""},
});
// clang-format on

static_assert([] {
  size_t index = 0;
  for (const TraitRow& row : kTraitTable) {
    if (static_cast<size_t>(row.trait) != index++) return false;
  }
  return true;
}());

constexpr bool has(const Versions& versions, Trait trait) {
  const TraitRow& row = kTraitTable[static_cast<size_t>(trait)];
  return versions.*row.product->version >= row.since;
}

/// "2.19".
std::string spellingOf(Version version);
/// From the oldest to the newest.
std::vector<Version> knownVersionsOf(const Product& product);
/// Reads the start of "2.15", "2.15.1" or "2.20.0-dev20250101".
std::optional<Version> readVersion(std::string_view text);
/// The same for a version that a user asks for. Throws InputError, also if it is too old.
Version versionNamed(const Product& product, std::string_view text);
/// Those of an interpreter or a recording. One that cannot be read stays as in `otherwise`.
Versions versionsFrom(std::string_view tensorFlow, std::string_view python,
                      Versions otherwise = {});

/// "TensorFlow 2.15 on Python 3.11", or only the first for the default Python.
std::string describeVersions(const Versions& versions);
/// A sentence for each version that is treated as another.
std::vector<std::string> notesOnVersions(const Versions& versions);
/// The error for syntax that the chosen Python lacks.
std::string describeMissing(Trait trait, const Versions& versions);

}  // namespace aglens::syntax
