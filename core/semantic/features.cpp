#include "semantic/features.h"

#include "text/near_names.h"

namespace aglens::semantic {

std::string_view nameOf(Feature feature) {
  switch (feature) {
    case Feature::All: return "ALL";
    case Feature::AssertStatements: return "ASSERT_STATEMENTS";
    case Feature::AutoControlDeps: return "AUTO_CONTROL_DEPS";
    case Feature::BuiltinFunctions: return "BUILTIN_FUNCTIONS";
    case Feature::EqualityOperators: return "EQUALITY_OPERATORS";
    case Feature::Lists: return "LISTS";
    case Feature::NameScopes: return "NAME_SCOPES";
  }
  return {};
}

Feature featureNamed(std::string_view name) {
  return text::itemNamed("feature", name, kFeatures, nameOf);
}

}  // namespace aglens::semantic
