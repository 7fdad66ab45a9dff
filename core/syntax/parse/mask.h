#pragma once

#include <span>
#include <string>
#include <vector>

#include "syntax/lex/token.h"

namespace aglens::syntax {

/// The text that tree-sitter parses in place of the user's.
///
/// tree-sitter's grammar is made for editors and misreads some Python, so it is shown only forms
/// that it reads rightly. TreeBuilder then walks its tree and the real tokens together.
///
///   the user's code               the mask       why
///   comments, breaks in brackets  nothing        they upset its indentation, and are slow
///   any name, or `a.b.c`          `z`            `print`, `type` and `match` are only names
///   `a[`, a number, strings       `1[`, `1`      annotations have a wrong grammar of their own
///   f"{a} {b:{c}}"                `{(z),(z),(z)}`  it misreads formats and escapes
///   `*` and `x :=` before a value nothing        it binds them too tightly
///   `&`, `^`                      `^`, `&`       it has their precedence the wrong way round
///   `await`                       `~`            it takes `await` for a name
///   `as` in `with` and `except`   `,`            it binds `as` too tightly
///   `with`                        `with 1,`      it has two readings of `with (a, b):`
///   `except a, b`                 `except(z,z)`  it lacks this, which is from Python 3.14
///   `=` in type parameters        `,`            it lacks their defaults
///   `a,` and `k=1,` in a call     nothing        they are most of a line, and need no grammar
///   the end of a simple line      `;`            it joins a line that ends in a comma to the next
///
/// Each line is a program of its own, so a heading such as `else:` is given the clause that it
/// continues. Blocks are left to the tokens. Without their names most lines are alike, so
/// tree-sitter reads few of them.
struct Mask {
  /// A heading, a decorator, or the simple statements of one line.
  struct Line {
    uint32_t firstToken = 0;
    /// Its place in `text`.
    Span span;
    bool isSimple = false;
    bool lacksColon = false;
  };

  std::string text;
  /// For each token, how long the text was after it was written; 0 for one that is left out.
  std::vector<uint32_t> tokenEnds;
  std::vector<Line> lines;

  /// The token at which tree-sitter gets stuck in a line that has an error.
  [[nodiscard]] size_t findStuckToken(const Line& line) const;
};

/// Also settles which names are soft keywords. It leaves every fault to TreeBuilder, which meets
/// them in the order of the text.
Mask maskTokens(std::span<Token> tokens, std::string_view text);

}  // namespace aglens::syntax
