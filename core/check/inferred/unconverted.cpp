#include "check/inferred/unconverted.h"

#include "check/fix/tensorflow_name.h"

namespace aglens::check {
namespace {

using RouteKind = inference::Route::Kind;

bool conversionWouldHelp(const inference::ValueNeeded& needed) {
  if (needed.api != nullptr) {
    return isAnyOf(std::string_view(needed.api->name),
                   {"builtins.len", "builtins.range", "builtins.int", "builtins.float"});
  }
  return (needed.need == Need::Truth || needed.need == Need::Items) &&
         isAnyOf(needed.site.node->kind, {Kind::If, Kind::While, Kind::For, Kind::IfExp,
                                          Kind::BoolOp, Kind::UnaryOp, Kind::Compare});
}

RichText otherAdviceFor(const inference::Route& route) {
  switch (route.kind) {
    case RouteKind::Constructor:
      return "Or move this out of the constructor, into a function that converted code calls.";
    case RouteKind::WithItem: return say("Or make the call before the `with`.");
    case RouteKind::NotRecursive: return "Or turn recursive conversion on.";
    case RouteKind::TurnedOff: return say("Or remove `autograph=False` or `do_not_convert`.");
    case RouteKind::Keras: return say("Or decorate it with `@tf.function`, which converts it.");
    default: return say("Or move this code into a function that is decorated with `@tf.function`.");
  }
}

Fix fixOfLength(const Model& model, const inference::ValueNeeded& needed) {
  const Node* call = needed.site.node;
  if (needed.need != Need::Length || !call->is(Kind::Call) || call->args().size() != 1) return {};
  // Elsewhere it may meet floats.
  if (!model.parentOf(call)->isDisplay() && !model.parentOf(call)->is(Kind::Call)) return {};
  FixWriter fix(model);
  fix.unsafeIf(true);
  fix.replace(call->func()->origin, tensorFlowName(fix, call) + ".shape");
  fix.replace({call->origin.end, call->origin.end}, "[0]");
  return fix.finish();
}

}  // namespace

RichText whyNotConverted(const inference::Route& route) {
  switch (route.kind) {
    case RouteKind::Constructor: return "AutoGraph does not convert constructors";
    case RouteKind::WithItem: return say("AutoGraph does not convert the calls in a `with` item");
    case RouteKind::NotRecursive: return "recursive conversion is off";
    case RouteKind::TurnedOff:
      return say("AutoGraph is turned off there, by `autograph=False` or `do_not_convert`");
    case RouteKind::Generator: return "AutoGraph does not convert generators";
    case RouteKind::Property: return "AutoGraph does not convert properties";
    case RouteKind::Operator:
      return say("Python itself calls it, as it does for an operator or a `with` statement");
    case RouteKind::TestCase: return "AutoGraph does not convert the methods of a test case";
    case RouteKind::ExemptPackage:
      return say("AutoGraph does not convert the code of `{}`", {route.library});
    case RouteKind::Keras:
      return route.keras == 2 ? say("Keras 2 converts only `call`, losses and metrics")
                              : say("Keras 3, which is `tf.keras` since TensorFlow 2.16, does not "
                                    "convert what it calls");
    default: break;
  }
  std::string library(route.library);
  if (library.starts_with("tensorflow.")) library.replace(0, library.find('.'), "tf");
  if (library.starts_with("builtins.")) library.erase(0, library.find('.') + 1);
  return library.empty() ? "its caller is not converted"
                         : say("`{}` does not convert the function that it is given", {library});
}

Asker askerOf(const inference::ValueNeeded& needed) {
  const Node* node = needed.site.node;
  if (node->is(Kind::Comprehension)) return Asker::Comprehension;
  const RouteKind route = needed.call != nullptr ? needed.call->route.kind : RouteKind::Eager;
  if (route == RouteKind::Converted || !conversionWouldHelp(needed)) return Asker::PlainPython;
  return route == RouteKind::Keras ? Asker::KerasMethod : Asker::UnconvertedFunction;
}

bool isCertain(const inference::ValueNeeded& needed) {
  return (needed.need != Need::Truth || isTensor(needed.tensor)) && needed.trace->isMade();
}

std::string_view actionFor(Need need) {
  if (need == Need::Truth) return "branch on";
  if (need == Need::Number) return "take a number from";
  return need == Need::Length ? "take the `len` of" : "loop over";
}

RichText opsInPlaceOfConversion(Need need, const Node* statement) {
  if (need == Need::Length)
    return say(
        "Use `tf.shape(x)[0]` for a size, with `tf.cast` where it meets floats, and `len(x.shape)` "
        "for the rank.");
  if (need == Need::Truth && !statement->is(Kind::While))
    return say("Use `tf.where` or `tf.cond`.");
  if (need == Need::Number) return say("Use `tf.cast`.");
  return say("Use ops on the whole tensor, or `tf.while_loop`.");
}

void reportUnconverted(const ProgramInspection& at, Asker asker) {
  std::set<std::pair<const Node*, bool>> reported;
  for (const inference::ValueNeeded& needed : at.each<inference::ValueNeeded>(true)) {
    if (askerOf(needed) != asker ||
        !reported.emplace(needed.call->function.node, isCertain(needed)).second)
      continue;
    const inference::Route& route = needed.call->route;
    const Node* operand = needed.operand != nullptr ? needed.operand : needed.site.node;
    const Node* node = needed.site.node->isStatement() ? operand : needed.site.node;
    const bool isRange = needed.api != nullptr && needed.api->name == "builtins.range";
    const Need need = isRange ? Need::Items : needed.need;
    RichText advice =
        say("{} {}", {opsInPlaceOfConversion(need, needed.site.node), otherAdviceFor(route)});
    if (need == Need::Length)
      advice +=
          say(" Once converted, `len(x)` is a tensor too if the size is `None`, and needs the same "
              "cast.");
    const RichText cause =
        say("Only converted code can {} a symbolic tensor, and {} is not converted: {}.",
            {say(actionFor(need)), nameOfFunction(needed.call->function), whyNotConverted(route)});
    if (!isCertain(needed)) {
      at.suppose(node,
                 say("If {} is a tensor, tracing fails. {}", {at.words.quote(operand), cause}),
                 advice);
      continue;
    }
    std::vector<Evidence> evidence;
    addOrigin(evidence, needed.tensor, at.site(node));
    if (route.site != needed.trace->site && route.site != needed.call->site && route.site &&
        !route.site.node->isFunction() && route.kind != RouteKind::Keras)
      addFact(evidence, route.site, "Nothing that runs below this is converted.");
    at.fail(needed, node,
            say("{} is a tensor, so tracing fails. {}", {at.words.quote(operand), cause}), advice,
            std::move(evidence))
        .fix = fixOfLength(at.model, needed);
  }
}

}  // namespace aglens::check
