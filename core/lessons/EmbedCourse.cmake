# Writes to OUTPUT the function courseFiles, which gives the bytes of each of FILES by its name.
foreach(file IN LISTS FILES)
  cmake_path(GET file FILENAME name)
  file(SIZE ${file} size)
  file(READ ${file} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND rows "    {\"${name}\", {\"${bytes}\", ${size}}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include <map>
#include <string>
#include <string_view>
#pragma GCC diagnostic ignored \"-Woverlength-strings\"
namespace aglens {
std::map<std::string, std::string_view> courseFiles() {
  return {
${rows}  };
}
}
")
