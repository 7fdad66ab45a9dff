#include "opgen/settings.h"

#include "text/near_names.h"

namespace aglens::opgen {

std::string_view dialectName(Dialect dialect) {
  return dialect == Dialect::Tf219 ? "2.19" : "eager-2018";
}

Dialect dialectNamed(std::string_view name) {
  return text::itemNamed("dialect", name, kDialects, dialectName);
}

}  // namespace aglens::opgen
