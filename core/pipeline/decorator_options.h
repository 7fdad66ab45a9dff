#pragma once

#include <vector>

#include "semantic/function_options.h"
#include "trace/rich_text.h"

namespace aglens {

using semantic::DecoratorOptions;
using semantic::decoratorOptions;
using semantic::OptionNote;

/// `given`, with the features of the decorator added. Every conversion uses these.
Options withDecoratorFeatures(const ParsedModule& module, const FunctionEntry& function,
                              Options given);

/// Throws InputError unless the stage runs for one of `functions`, or with `given` alone.
void requireStage(std::string_view name, const ParsedModule& module,
                  const std::vector<const FunctionEntry*>& functions, Options given);

/// Whole sentences on one of `options.notes`.
RichText wordOptionNote(const OptionNote& note, const DecoratorOptions& options,
                        const SourceFile& source);
/// The notes on a function that someone who reads its stages needs, with their locations.
std::vector<Diagnostic> optionCaveats(const ParsedModule& module, const FunctionEntry& function);

}  // namespace aglens
