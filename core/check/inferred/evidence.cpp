#include "check/inferred/evidence.h"

#include "check/facts/patterns.h"

namespace aglens::check {
namespace {

constexpr int kMostCallsShown = 2;

RichText describeOrigin(const inference::Origin& origin, bool isOfSize) {
  using enum inference::Origin::Kind;
  const Node* node = origin.site.node;
  switch (origin.kind) {
    case Op:
      return say(isOfSize ? "TensorFlow does not know the whole shape of {} while tracing."
                          : "{} gives a symbolic tensor while tracing.",
                 {quoteAt(origin.site)});
    case Variable: return say("This creates the `tf.Variable`, which a graph reads as it runs.");
    case Argument:
      return say("The tensor comes from this argument, which is symbolic inside a `tf.function`.");
    case Use:
      return say("aglens found no caller, but {} shows that the parameter is a tensor.",
                 {quoteAt(origin.site)});
    case Signature:
      return say(isOfSize ? "The shape comes from this signature."
                          : "The tensor comes from an input that this signature describes.");
    case Element: return say("The tensor comes from an element of this dataset.");
    case Batch:
      return say("The last batch may be smaller, so `{}` leaves the batch size `None`.",
                 {calleeWord(node)});
    case Library:
      // For a method that Keras is assumed to call, the fact on its trace says as much.
      return node->isFunction() || calleeWord(node) == "compile"
                 ? RichText()
                 : say("The tensor comes from the data that {} passes on.",
                       {quoteAt({origin.site.module, node->is(Kind::Call) ? node->func() : node})});
    case Optimizer: return say("The optimizer calls this method with a tensor.");
    case KerasInput:
      return say(isOfSize ? "The shape comes from this input of the model, whose batch size is "
                            "`None`."
                          : "The tensor comes from this input of the model.");
    case ControlFlow: return say("A tensor decides this, so the values that it sets are tensors.");
    default: return {};
  }
}

RichText describeTracer(const inference::Trace& trace) {
  using enum inference::Tracer;
  const RichText function = nameOfFunction(trace.function);
  const std::string_view word = trace.site ? calleeWord(trace.site.node) : "";
  switch (trace.tracer) {
    case TfFunction:
      return say(trace.site ? "This call traces {}." : "`tf.function` traces {} when it is called.",
                 {function});
    case Dataset:
      return say("`{}` traces {} once, and runs that graph for every element.", {word, function});
    case KerasStep:
      return word == "compile" || word.empty()
                 ? say("`fit` and `evaluate` would run this model in a graph.")
                 : say("`{}` runs the model in a graph.", {word});
    case KerasModel:
      return say("Keras traces the layer here, and runs it in a graph under `fit` or `predict`.");
    case KerasConvention:
      return say(
          "Keras runs {} in a graph under `fit`, `evaluate` and `predict`. aglens found no such "
          "call in the project.",
          {function});
    default: return say("TensorFlow traces {} here.", {function});
  }
}

}  // namespace

Span markOf(inference::Site site) {
  const Span whole = site.node->origin;
  if (!site.node->holdsStatements()) return whole;
  const text::LineTable& lines = site.module->source().lines();
  return {whole.begin, std::min(whole.end, lines.line(lines.lineOf(whole.begin)).end)};
}

RichText quoteAt(inference::Site site) {
  return Phrases(site.module->source()).quote(site.node);
}

RichText nameOfFunction(inference::Site function) {
  if (!function) return "the function";
  const std::vector<syntax::FunctionEntry>& entries = function.module->functions();
  const auto entry = std::ranges::find(entries, function.node, &syntax::FunctionEntry::node);
  return entry != entries.end() ? RichText::code(entry->name) : "the lambda";
}

void addFact(std::vector<Evidence>& evidence, inference::Site site, RichText text) {
  if (!site || text.empty()) return;
  evidence.push_back({site.module->sourcePointer(), markOf(site), std::move(text)});
}

void addOrigin(std::vector<Evidence>& evidence, const inference::Origin* origin,
               inference::Site shown) {
  if (origin == nullptr || !origin->site) return;
  const bool isWithinShown = shown && shown.module == origin->site.module &&
                             shown.node->origin.contains(origin->site.node->origin);
  const bool isOfSize = !shown;
  if (!isWithinShown) addFact(evidence, origin->site, describeOrigin(*origin, isOfSize));
  addOrigin(evidence, origin->from, shown);
}

void addOrigin(std::vector<Evidence>& evidence, inference::Value value, inference::Site shown) {
  addOrigin(evidence, alternativesOf(value).front()->origin, shown);
}

void addDoubt(std::vector<Evidence>& evidence, inference::Site condition) {
  if (!condition) return;
  addFact(evidence, condition,
          say("{} decides whether the code is reached, and aglens cannot tell its value.",
              {quoteAt(condition)}));
}

void addTracing(std::vector<Evidence>& evidence, const inference::Trace* trace,
                const inference::Call* call) {
  if (trace == nullptr) return;
  for (int shown = 0; shown < kMostCallsShown && call != nullptr && call->caller != nullptr &&
                      call->caller->trace == trace;
       call = call->caller, ++shown) {
    addFact(evidence, call->site, say("This calls {}.", {nameOfFunction(call->function)}));
  }
  addFact(evidence, trace->site ? trace->site : trace->function, describeTracer(*trace));
  if (trace->guessedDataset) {
    addFact(evidence, trace->guessedDataset,
            say("aglens takes {} for a `tf.data.Dataset`, because of the methods that are called "
                "on it.",
                {quoteAt(trace->guessedDataset)}));
  }
}

}  // namespace aglens::check
