#include "opgen/explain/outline.h"

#include <algorithm>

#include <fmt/core.h>

#include "text/words.h"

namespace aglens::opgen {
namespace {

using Tone = trace::Badge::Tone;

std::string ordinalAmongParameters(const Op& op, const Member& member) {
  const std::vector<const Member*> parameters = op.parameters();
  return std::to_string(std::ranges::find(parameters, &member) - parameters.begin() + 1);
}

std::vector<const Arg*> usersOf(const std::vector<Arg>& args, const Attr& attr) {
  std::vector<const Arg*> users;
  for (const Arg& arg : args) {
    if (arg.typeSource() == &attr || arg.lengthAttr == &attr) users.push_back(&arg);
  }
  return users;
}

template <typename Kind>
RichText linksTo(const Subject& subject, const std::vector<const Kind*>& members) {
  std::vector<RichText> links;
  links.reserve(members.size());
  for (const Member* member : members) links.push_back(subject.link(*member));
  return RichText::list(links);
}

template <typename Kind>
std::string plainNames(const std::vector<const Kind*>& members) {
  std::vector<std::string> names;
  names.reserve(members.size());
  for (const Member* member : members) names.emplace_back(member->name);
  return text::joined(names);
}

std::vector<const Attr*> attrsOf(const Arg& arg) {
  std::vector<const Attr*> attrs = {arg.lengthAttr, arg.typeSource()};
  std::erase(attrs, nullptr);
  return attrs;
}

std::string_view inferredQuantity(const Attr& attr) {
  if (attr.type == "int") return "length";
  return attr.type == "type" ? "type" : "types";
}

RichText roleOfAttr(const Subject& subject, const Attr& attr) {
  if (attr.inferred()) {
    return RichText::format("inferred: it is the {} of {}",
                            {inferredQuantity(attr), subject.sources(attr)});
  }
  if (attr.defaultValue == nullptr)
    return "required: no input determines it, and it has no default";
  return RichText::format("optional: no input determines it, and it defaults to `{}`",
                          {subject.defaultOf(attr)});
}

std::vector<trace::Badge> opBadges(const Subject& subject) {
  const Op& op = subject.op();
  const bool written = subject.plan.fate == Plan::Fate::Written;
  std::vector<trace::Badge> badges = {
      {written ? subject.plan.function + "()" : "no wrapper", Tone::Write}};
  if (op.visibility == Visibility::Hidden) badges.push_back({"hidden"});
  if (op.isStateful) badges.push_back({"stateful"});
  if (op.lastRef() != nullptr) badges.push_back({"graph only", Tone::Flow});
  return badges;
}

std::vector<trace::Badge> attrBadges(const Subject& subject, const Attr& attr) {
  if (attr.inferred()) {
    return {{"inferred", Tone::Read},
            {"from " + plainNames(usersOf(subject.op().inputs, attr)), Tone::Read}};
  }
  std::vector<trace::Badge> badges = {{"parameter", Tone::Write}};
  if (attr.defaultValue != nullptr) badges.push_back({"= " + subject.defaultOf(attr)});
  return badges;
}

/// Every input is a parameter and every output is returned, which needs no badge.
std::vector<trace::Badge> argBadges(const Arg& arg) {
  if (arg.part.kind == Part::Kind::Output || attrsOf(arg).empty()) return {};
  return {{"gives " + plainNames(attrsOf(arg)), Tone::Read}};
}

std::vector<trace::Annotation> opAnnotations(const Subject& subject) {
  const Op& op = subject.op();
  std::vector<const Attr*> inferred;
  for (const Attr& attr : op.attrs) {
    if (attr.inferred()) inferred.push_back(&attr);
  }
  const Arg* ref = op.lastRef();
  return {{"function", RichText::code(subject.plan.function)},
          {"parameters", linksTo(subject, op.parameters())},
          {"inferred", linksTo(subject, inferred)},
          {"runs", ref ? RichText::format("only in a graph: {} is a ref", {subject.link(*ref)})
                       : "eagerly or in a graph"}};
}

std::vector<trace::Annotation> attrAnnotations(const Subject& subject, const Attr& attr) {
  const std::string allowed =
      attr.allowed ? text::joined(itemLiterals(*attr.allowed, "", subject.dialect())) : "";
  return {{"role", roleOfAttr(subject, attr)},
          {"in Python", RichText::code(attr.variable())},
          {"default", RichText::code(attr.defaultValue ? subject.defaultOf(attr) : "")},
          {"allowed", RichText::code(allowed)},
          {"minimum", attr.minimum ? std::to_string(*attr.minimum) : ""},
          {"outputs", linksTo(subject, usersOf(subject.op().outputs, attr))}};
}

std::vector<trace::Annotation> argAnnotations(const Subject& subject, const Arg& arg) {
  if (arg.part.kind == Part::Kind::Output) {
    return {{"role", roleOf(subject, arg)}, {"holds", tensorsOf(subject, arg)}};
  }
  return {{"role", memberRole(subject, arg.part).description},
          {"in Python", RichText::code(arg.parameter)},
          {"holds", tensorsOf(subject, arg)},
          {"gives", linksTo(subject, attrsOf(arg))}};
}

std::vector<trace::Explanation> opAbsences(const Subject& subject) {
  const Op& op = subject.op();
  std::vector<trace::Explanation> absences;
  if (op.summary.empty() && !op.description.empty()) {
    absences.push_back(
        {"The description is left out.", "It is only written after a summary, and there is none."});
  }
  if (op.isDeprecated) {
    absences.push_back({"The wrapper does not mention the deprecation.",
                        "TensorFlow checks for it when a node is added to a graph, so the wrapper "
                        "has no code for it."});
  }
  if (op.visibility == Visibility::Hidden) {
    absences.push_back({"The function is not exported.", "An ApiDef hides the op."});
  }
  return absences;
}

std::vector<trace::Explanation> attrAbsences(const Subject& subject, const Attr& attr) {
  if (attr.inferred()) {
    return {{RichText::format("`{}` is not a parameter.", {attr.name}),
             RichText::format("It is the {} of {}, so the caller has given it already.{}",
                              {inferredQuantity(attr), subject.sources(attr),
                               attr.doc.empty() ? "" : " Its description is left out with it."})}};
  }
  const std::vector<const Arg*> outputs = usersOf(subject.op().outputs, attr);
  if (outputs.empty()) return {};
  return {{RichText::format("`{}` is not inferred.", {attr.name}),
           RichText::format("It is the {} of {}. Only an input can determine an attr, since "
                            "outputs exist only after the call.",
                            {inferredQuantity(attr), linksTo(subject, outputs)})}};
}

}  // namespace

RichText Subject::link(const Member& member) const {
  return RichText::format(
      "`{}`", {RichText::sourceLink(std::string(member.name), definition.spanOf(member.part))});
}

RichText Subject::sources(const Attr& attr) const {
  return linksTo(*this, usersOf(op().inputs, attr));
}

std::string Subject::defaultOf(const Attr& attr) const {
  return valueLiteral(attr.type, *attr.defaultValue, "tf.", dialect());
}

std::string declarationOf(const Subject& subject, Part part) {
  const Op& op = subject.op();
  if (part.kind == Part::Kind::Op) return std::string(op.name);
  if (part.kind == Part::Kind::Attr)
    return fmt::format("{}: {}", op.member(part).name, op.attr(part).type);
  const Arg& arg = op.arg(part);
  std::string type(arg.typeSource() ? arg.typeSource()->name : arg.dtype.name);
  if (arg.lengthAttr != nullptr) type = fmt::format("{} * {}", arg.lengthAttr->name, type);
  return fmt::format("{}: {}", arg.name, arg.isRef ? fmt::format("Ref({})", type) : type);
}

RichText roleOf(const Subject& subject, const Member& member) {
  const Op& op = subject.op();
  if (member.part.kind == Part::Kind::Attr) return roleOfAttr(subject, op.attr(member.part));
  if (member.part.kind == Part::Kind::Input) return "required: it is an input";
  if (op.outputs.size() == 1) return "the function's result";
  return RichText::format("the field `{}` of the result", {member.apiName});
}

RichText tensorsOf(const Subject& subject, const Arg& arg) {
  const std::string_view ref = arg.isRef ? ", by reference" : "";
  if (arg.typeListAttr != nullptr) {
    return RichText::format("a tensor for each type in {}{}",
                            {subject.link(*arg.typeListAttr), ref});
  }
  const RichText type = arg.typeAttr ? subject.link(*arg.typeAttr) : RichText::code(arg.dtype.name);
  if (arg.lengthAttr == nullptr) return RichText::format("one tensor of type {}{}", {type, ref});
  return RichText::format("{} tensors of type {}{}", {subject.link(*arg.lengthAttr), type, ref});
}

MemberRole memberRole(const Subject& subject, Part part) {
  const Op& op = subject.op();
  const Member& member = op.member(part);
  return {std::string(member.name), std::ranges::count(op.parameters(), &member) != 0,
          part.kind == Part::Kind::Input ? "parameter " + ordinalAmongParameters(op, op.arg(part))
                                         : roleOf(subject, member)};
}

trace::OutlineRow outlineRow(const Subject& subject, Part part) {
  const Op& op = subject.op();
  trace::OutlineRow row{
      .kind = kindName(part.kind), .detail = declarationOf(subject, part), .statement = true};
  if (part.kind == Part::Kind::Op) {
    row.badges = opBadges(subject);
  } else {
    const Member& member = op.member(part);
    row.badges = part.kind == Part::Kind::Attr ? attrBadges(subject, op.attr(part))
                                               : argBadges(op.arg(part));
    const std::string_view python =
        part.kind == Part::Kind::Output ? member.apiName : member.parameter;
    if (python != member.name) row.badges.push_back({fmt::format("as {}", python)});
  }
  if (std::ranges::count(subject.plan.quirks, part, &Quirk::part) > 0)
    row.badges.push_back({"warning"});
  return row;
}

std::vector<trace::Annotation> annotationsOf(const Subject& subject, Part part) {
  std::vector<trace::Annotation> annotations;
  switch (part.kind) {
    case Part::Kind::Op: annotations = opAnnotations(subject); break;
    case Part::Kind::Attr: annotations = attrAnnotations(subject, subject.op().attr(part)); break;
    default: annotations = argAnnotations(subject, subject.op().arg(part));
  }
  for (const Quirk& quirk : subject.plan.quirks) {
    if (quirk.part == part) annotations.push_back({"warning", quirk.message});
  }
  std::erase_if(annotations, [](const trace::Annotation& each) { return each.value.empty(); });
  return annotations;
}

trace::Explanation explainPart(const Subject& subject, Part part) {
  const Op& op = subject.op();
  const bool isAttr = part.kind == Part::Kind::Attr;
  return {RichText::format("The {} `{}`", {kindName(part.kind), declarationOf(subject, part)}),
          isAttr ? RichText::format("It is {}.", {roleOf(subject, op.member(part))})
                 : RichText::format("It holds {}.", {tensorsOf(subject, op.arg(part))})};
}

std::vector<trace::Explanation> explainAbsences(const Subject& subject, Part part) {
  if (part.kind == Part::Kind::Op) return opAbsences(subject);
  if (part.kind == Part::Kind::Attr) return attrAbsences(subject, subject.op().attr(part));
  return {};
}

}  // namespace aglens::opgen
