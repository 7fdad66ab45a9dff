#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "app/usage/usage.h"
#include "text/words.h"

namespace aglens::manual {

using text::joined;
using text::replaceAll;
using usage::Flag;
using usage::Usage;
using usage::Value;

struct Program {
  Usage usage;
  std::vector<Usage> commands;
};

/// `outline` is a man page in which %USAGE% stands for the options or the commands.
std::string manPage(const Program& program, std::string_view outline);

std::string bashCompletion(const Program& program);
std::string zshCompletion(const Program& program);
std::string fishCompletion(const Program& program);

}  // namespace aglens::manual
