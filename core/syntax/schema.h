#pragma once

// The one definition of the tree. Kinds and fields are those of Python's `ast` module, in the order
// in which AutoGraph visits them, since that order decides the numbering of fresh names.

// FIELD(Enumerator, accessor, label). A One field may be null; so may the items of Keys and
// KwDefaults. A Note is an annotation that travels with its node: walks and the printer skip it.
// clang-format off
#define AGLENS_ONE_FIELDS(FIELD)                     \
  FIELD(Annotation, annotation, "annotation")        \
  FIELD(AsName, asName, "asname")                    \
  FIELD(Bound, bound, "bound")                       \
  FIELD(Cause, cause, "cause")                       \
  FIELD(Cls, cls, "cls")                             \
  FIELD(ContextExpr, contextExpr, "context_expr")    \
  FIELD(DefaultValue, defaultValue, "default_value") \
  FIELD(Elt, elt, "elt")                             \
  FIELD(Exc, exc, "exc")                             \
  FIELD(FormatSpec, formatSpec, "format_spec")       \
  FIELD(Func, func, "func")                          \
  FIELD(Guard, guard, "guard")                       \
  FIELD(Iter, iter, "iter")                          \
  FIELD(Key, key, "key")                             \
  FIELD(Kwarg, kwarg, "kwarg")                       \
  FIELD(Left, left, "left")                          \
  FIELD(Lower, lower, "lower")                       \
  FIELD(Msg, msg, "msg")                             \
  FIELD(Operand, operand, "operand")                 \
  FIELD(OptionalVars, optionalVars, "optional_vars") \
  FIELD(Otherwise, otherwise, "orelse")              \
  FIELD(Parameters, parameters, "args")              \
  FIELD(Pattern, pattern, "pattern")                 \
  FIELD(Result, result, "body")                      \
  FIELD(Returns, returns, "returns")                 \
  FIELD(Right, right, "right")                       \
  FIELD(Slice, slice, "slice")                       \
  FIELD(Stride, stride, "step")                      \
  FIELD(Subject, subject, "subject")                 \
  FIELD(Target, target, "target")                    \
  FIELD(Test, test, "test")                          \
  FIELD(Type, type, "type")                          \
  FIELD(Upper, upper, "upper")                       \
  FIELD(Value, value, "value")                       \
  FIELD(Vararg, vararg, "vararg")

#define AGLENS_LIST_FIELDS(FIELD)                    \
  FIELD(Args, args, "args")                          \
  FIELD(Bases, bases, "bases")                       \
  FIELD(Body, body, "body")                          \
  FIELD(Cases, cases, "cases")                       \
  FIELD(Comparators, comparators, "comparators")     \
  FIELD(Decorators, decorators, "decorator_list")    \
  FIELD(Defaults, defaults, "defaults")              \
  FIELD(Elts, elts, "elts")                          \
  FIELD(FinalBody, finalBody, "finalbody")           \
  FIELD(Generators, generators, "generators")        \
  FIELD(Handlers, handlers, "handlers")              \
  FIELD(Ifs, ifs, "ifs")                             \
  FIELD(Items, items, "items")                       \
  FIELD(Keys, keys, "keys")                          \
  FIELD(Keywords, keywords, "keywords")              \
  FIELD(KwDefaults, kwDefaults, "kw_defaults")       \
  FIELD(KwdAttrs, kwdAttrs, "kwd_attrs")             \
  FIELD(KwdPatterns, kwdPatterns, "kwd_patterns")    \
  FIELD(KwOnlyArgs, kwOnlyArgs, "kwonlyargs")        \
  FIELD(Names, names, "names")                       \
  FIELD(Ops, ops, "ops")                             \
  FIELD(OrElse, orElse, "orelse")                    \
  FIELD(Patterns, patterns, "patterns")              \
  FIELD(PosOnlyArgs, posOnlyArgs, "posonlyargs")     \
  FIELD(Targets, targets, "targets")                 \
  FIELD(TypeParams, typeParams, "type_params")       \
  FIELD(Values, values, "values")

#define AGLENS_NOTE_FIELDS(FIELD)                    \
  FIELD(ContextName, contextName, "function context") \
  FIELD(Directives, directives, "directives")        \
  FIELD(ExtraTest, extraTest, "extra test")          \
  FIELD(Written, written, "str")

// KIND(Enumerator, label, category, fields...). A comment says what `Node::text` holds.
#define AGLENS_KINDS(KIND)                                                                        \
  KIND(Module, "Module", Part, Body)                                                              \
  /* Statements that stand in the place of one while a pass runs. It prints as its body. */       \
  KIND(Sequence, "Sequence", Statement, Body)                                                     \
  /* The name. */                                                                                 \
  KIND(FunctionDef, "FunctionDef", Statement, Parameters, Body, Decorators, Returns, TypeParams,  \
       ContextName)                                                                               \
  KIND(AsyncFunctionDef, "AsyncFunctionDef", Statement, Parameters, Body, Decorators, Returns,    \
       TypeParams)                                                                                \
  KIND(ClassDef, "ClassDef", Statement, Bases, Keywords, Body, Decorators, TypeParams)            \
  KIND(Return, "Return", Statement, Value)                                                        \
  KIND(Delete, "Delete", Statement, Targets)                                                      \
  KIND(Assign, "Assign", Statement, Targets, Value)                                               \
  KIND(TypeAlias, "TypeAlias", Statement, Target, TypeParams, Value)                              \
  KIND(AugAssign, "AugAssign", Statement, Target, Value)                                          \
  KIND(AnnAssign, "AnnAssign", Statement, Target, Annotation, Value)                              \
  KIND(For, "For", Statement, Target, Iter, Body, OrElse, Directives, ExtraTest)                  \
  KIND(AsyncFor, "AsyncFor", Statement, Target, Iter, Body, OrElse)                               \
  KIND(While, "While", Statement, Test, Body, OrElse, Directives)                                 \
  KIND(If, "If", Statement, Test, Body, OrElse)                                                   \
  KIND(With, "With", Statement, Items, Body)                                                      \
  KIND(AsyncWith, "AsyncWith", Statement, Items, Body)                                            \
  KIND(Match, "Match", Statement, Subject, Cases)                                                 \
  KIND(Raise, "Raise", Statement, Exc, Cause)                                                     \
  KIND(Try, "Try", Statement, Body, Handlers, OrElse, FinalBody)                                  \
  KIND(TryStar, "TryStar", Statement, Body, Handlers, OrElse, FinalBody)                          \
  KIND(Assert, "Assert", Statement, Test, Msg)                                                    \
  KIND(Import, "Import", Statement, Names)                                                        \
  /* The module, with its leading dots. */                                                        \
  KIND(ImportFrom, "ImportFrom", Statement, Names)                                                \
  /* The names are Identifiers. */                                                                \
  KIND(Global, "Global", Statement, Names)                                                        \
  KIND(Nonlocal, "Nonlocal", Statement, Names)                                                    \
  KIND(Expr, "Expr", Statement, Value)                                                            \
  KIND(Pass, "Pass", Statement, None)                                                             \
  KIND(Break, "Break", Statement, None)                                                           \
  KIND(Continue, "Continue", Statement, None)                                                     \
  KIND(BoolOp, "BoolOp", Expression, Values)                                                      \
  KIND(NamedExpr, "NamedExpr", Expression, Target, Value)                                         \
  KIND(BinOp, "BinOp", Expression, Left, Right)                                                   \
  KIND(UnaryOp, "UnaryOp", Expression, Operand)                                                   \
  KIND(Lambda, "Lambda", Expression, Parameters, Result, ContextName)                             \
  KIND(IfExp, "IfExp", Expression, Test, Result, Otherwise)                                       \
  KIND(Dict, "Dict", Expression, Keys, Values)                                                    \
  KIND(Set, "Set", Expression, Elts)                                                              \
  KIND(ListComp, "ListComp", Expression, Elt, Generators)                                         \
  KIND(SetComp, "SetComp", Expression, Elt, Generators)                                           \
  KIND(DictComp, "DictComp", Expression, Key, Value, Generators)                                  \
  KIND(GeneratorExp, "GeneratorExp", Expression, Elt, Generators)                                 \
  KIND(Await, "Await", Expression, Value)                                                         \
  KIND(Yield, "Yield", Expression, Value)                                                         \
  KIND(YieldFrom, "YieldFrom", Expression, Value)                                                 \
  /* The operators are Operator nodes. */                                                         \
  KIND(Compare, "Compare", Expression, Left, Ops, Comparators)                                    \
  KIND(Call, "Call", Expression, Func, Args, Keywords)                                            \
  /* The conversion: "r", "s", "a" or nothing. A template string's field keeps its code. */       \
  KIND(FormattedValue, "FormattedValue", Expression, Value, FormatSpec, Written)                  \
  /* `flag` marks a template string. */                                                           \
  KIND(JoinedStr, "JoinedStr", Expression, Values)                                                \
  /* See Literal. */                                                                              \
  KIND(Constant, "Constant", Expression, None)                                                    \
  /* The attribute. */                                                                            \
  KIND(Attribute, "Attribute", Expression, Value)                                                 \
  KIND(Subscript, "Subscript", Expression, Value, Slice)                                          \
  KIND(Starred, "Starred", Expression, Value)                                                     \
  /* The name. */                                                                                 \
  KIND(Name, "Name", Expression, None)                                                            \
  KIND(List, "List", Expression, Elts)                                                            \
  KIND(Tuple, "Tuple", Expression, Elts)                                                          \
  KIND(Slice, "Slice", Expression, Lower, Upper, Stride)                                          \
  KIND(Comprehension, "comprehension", Part, Target, Iter, Ifs)                                   \
  /* The target of `as` is a Name. */                                                             \
  KIND(ExceptHandler, "ExceptHandler", Part, Type, Target, Body)                                  \
  KIND(Arguments, "arguments", Part, Args, PosOnlyArgs, Vararg, KwOnlyArgs, KwDefaults, Kwarg,    \
       Defaults)                                                                                  \
  /* The name, which a `**` keyword lacks. The target of an alias's `as` is an Identifier. */     \
  KIND(Arg, "arg", Part, Annotation)                                                              \
  KIND(Keyword, "keyword", Part, Value)                                                           \
  KIND(Alias, "alias", Part, AsName)                                                              \
  KIND(Identifier, "identifier", Part, None)                                                      \
  KIND(Operator, "operator", Part, None)                                                          \
  KIND(WithItem, "withitem", Part, ContextExpr, OptionalVars)                                     \
  KIND(MatchCase, "match_case", Part, Pattern, Guard, Body)                                       \
  KIND(MatchValue, "MatchValue", Part, Value)                                                     \
  /* As for a Constant. */                                                                        \
  KIND(MatchSingleton, "MatchSingleton", Part, None)                                              \
  KIND(MatchSequence, "MatchSequence", Part, Patterns)                                            \
  KIND(MatchOr, "MatchOr", Part, Patterns)                                                        \
  KIND(MatchClass, "MatchClass", Part, Cls, Patterns, KwdAttrs, KwdPatterns)                      \
  /* The name that is bound, if any. */                                                           \
  KIND(MatchMapping, "MatchMapping", Part, Keys, Patterns)                                        \
  KIND(MatchStar, "MatchStar", Part, None)                                                        \
  KIND(MatchAs, "MatchAs", Part, Pattern)                                                         \
  KIND(TypeVar, "TypeVar", Part, Bound, DefaultValue)                                             \
  KIND(ParamSpec, "ParamSpec", Part, DefaultValue)                                                \
  KIND(TypeVarTuple, "TypeVarTuple", Part, DefaultValue)
// clang-format on
