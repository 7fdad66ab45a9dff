#pragma once

#include <string>

#include "syntax/parsed_module.h"

namespace aglens::test {

inline syntax::ModulePointer parsed(std::string code, std::string path = "t.py") {
  return syntax::ParsedModule::parse(SourceFile::fromText(std::move(path), std::move(code)), {});
}

inline std::string placed(const InputError& error) {
  const Diagnostic& fault = error.diagnostic();
  return std::to_string(fault.location.line) + ':' + std::to_string(fault.location.column) + ": " +
         fault.message;
}

/// "LINE:COLUMN: MESSAGE", or "accepted".
inline std::string verdictOn(std::string code) {
  try {
    parsed(std::move(code));
  } catch (const InputError& error) {
    return placed(error);
  }
  return "accepted";
}

inline std::string repeated(const std::string& text, int count) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

/// `heading` nested in itself `depth` times, from the indentation `indent`, around `body`.
inline std::string nested(const std::string& heading, int depth, int indent = 0,
                          const std::string& body = "pass") {
  std::string code;
  for (int i = 0; i <= depth; ++i)
    code += std::string(indent + i, ' ') + (i < depth ? heading : body) + '\n';
  return code;
}

}  // namespace aglens::test
