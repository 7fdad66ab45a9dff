#pragma once

#include "check/finding.h"
#include "program/program.h"
#include "program/target.h"
#include "syntax/parsed_module.h"

namespace aglens::program {

extern const Language kPython;

/// Python, whose entries are functions and whose steps are those of AutoGraph's conversion.
DocumentKind pythonKind();

/// The module whose `functions()` are a program's entries. Null unless that is a Python program.
syntax::ModulePointer moduleOf(const ProgramPointer& program);
/// Null unless the entry is a Python function.
const syntax::FunctionEntry* functionOf(const EntryRef& entry);

/// An error of the parser's, which sends the reader to the window's Options in place of a flag.
Diagnostic forWindow(Diagnostic error);

Severity severityOf(const check::Finding& finding);
/// What to underline for a finding.
SourceProblem problemOf(const check::Finding& finding);
/// The function of a finding, at the step that causes it.
Target targetOf(const check::Finding& finding);

}  // namespace aglens::program
