#include "analysis/unsupported_features.h"

#include "analysis/refusal.h"
#include "syntax/private_name.h"

namespace aglens::analysis {
namespace {

// AutoGraph means to keep these characters out of names, and so rejects them as keys too.
bool isPunctuationKey(const Node* key) {
  return key->is(Kind::Constant) && key->literal == syntax::Literal::Str &&
         (key->text == "." || key->text == "[" || key->text == "]");
}

void checkOwnFeature(const Node* node) {
  switch (node->kind) {
    case Kind::Attribute:
      if (syntax::isPrivateName(node->text)) refuse(node, RefusalKind::MangledName, {node->text});
      break;
    case Kind::For:
    case Kind::While:
      if (!node->orElse().empty()) {
        refuse(node, RefusalKind::LoopElse, {node->is(Kind::For) ? "for" : "while"});
      }
      break;
    case Kind::Yield:
    case Kind::YieldFrom: refuse(node, RefusalKind::Generator);
    case Kind::Subscript:
      if (isPunctuationKey(node->slice())) {
        refuse(node, RefusalKind::PunctuationKey, {node->slice()->text});
      }
      break;
    default: break;
  }
}

void checkFeaturesBelow(const Node* node, int& depth) {
  checkOwnFeature(node);
  const auto check = [&](const Node* child) { checkFeaturesBelow(child, depth); };
  if (node->holdsBlock()) {
    const NestingLevel level(depth, node);
    syntax::forEachChild(node, check);
  } else {
    syntax::forEachChild(node, check);
  }
}

}  // namespace

void refuseUnsupportedFeatures(const Node* function) {
  int depth = 0;
  checkFeaturesBelow(function, depth);
}

}  // namespace aglens::analysis
