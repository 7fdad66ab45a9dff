#pragma once

#include <string>
#include <vector>

#include "syntax/parsed_module.h"

// What an expression of the user's file is certain to be when it is evaluated. Use these under
// `withDeepStack`.

namespace aglens {

/// The definitions in whose bodies `node` stands, from the module inwards.
std::vector<const Node*> scopesAround(const ParsedModule& module, const Node* node);

/// The expression itself, or for a variable with one certain value, the expression that was
/// assigned to it. Any other variable is given back as a Name.
const Node* writtenValue(const ParsedModule& module, const Node* expression);

/// The dotted path of what was imported, through any variables: "tensorflow.function" for
/// `tf.function`. Empty if the expression is no such thing.
std::string importPath(const ParsedModule& module, const Node* expression);

}  // namespace aglens
