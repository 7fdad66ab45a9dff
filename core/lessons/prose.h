#pragma once

#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "lessons/anchor.h"

namespace aglens::lessons {

/// The same words twice. The readers write all the tags, and escape all of the teacher's text.
struct Wording {
  std::string html;
  std::string plain;
};

/// A link to a location. A link to the web is part of a `Wording`.
struct Link {
  Anchor anchor;
  Wording label;
  /// Whether the present number of the anchor's line follows the label.
  bool isNumbered = false;
  /// In the lesson's file.
  int line = 0;

  [[nodiscard]] Wording labelWith(int presentLine) const;
};

struct Image {
  std::string description;
  /// As in "image/png".
  std::string type;
  std::string bytes;

  /// An `img` element that holds the picture itself. It has its own width if `width` is 0.
  [[nodiscard]] std::string toHtml(int width = 0) const;
};

/// The paragraphs, lists and tables between two other blocks of a page.
struct Prose {
  std::vector<std::variant<Wording, Link, Image>> pieces;

  void add(std::string_view html, std::string_view plain);
  [[nodiscard]] std::vector<const Link*> links() const;
};

/// Whole block elements, which are safe in any page if what the callbacks give is. Every other link
/// in them starts with "http://", "https://" or "mailto:". `Example::labelOf` words a link.
std::string proseAsHtml(const Prose& prose, const std::function<std::string(const Link&)>& link,
                        const std::function<std::string(const Image&)>& image = {});
std::string proseAsText(const Prose& prose, const std::function<std::string(const Link&)>& link);

/// Whether it is an address that a lesson may lead to.
bool isWebAddress(std::string_view address);

}  // namespace aglens::lessons
