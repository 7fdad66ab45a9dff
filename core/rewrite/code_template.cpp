#include "rewrite/code_template.h"

#include "syntax/parser.h"

namespace aglens {

NodeList CodeTemplate::statements() const {
  std::call_once(once_, [this] {
    parsed_ = std::make_unique<Parsed>();
    parsed_->source = SourceFile::fromText("<template>", std::string(python_));
    parsed_->statements = parseModule(*parsed_->source, parsed_->tree)->body();
  });
  return parsed_->statements;
}

}  // namespace aglens
