#include "recording/locations.h"

namespace aglens::recording {

text::Location locationOf(const Recording& run, Site site) {
  const SourceFile& file = *run.files[site.file];
  text::Location location = file.locate(file.lines().line(site.line).begin);
  location.column = 0;
  return location;
}

}  // namespace aglens::recording
