#pragma once

#include <functional>
#include <string>

#include "lessons/prose.h"

/// The files that go with a lesson: its images and its recording.
namespace aglens::lessons {

/// Gives the bytes of a file, by the name that the lesson has for it. Throws InputError.
using AttachmentReader = std::function<std::string(const std::string& name)>;

/// Throws InputError if the name leads out of the lesson's folder, be it through a link. A lesson
/// from someone else must not put other files into a page that is passed on.
std::string attachmentPath(const std::string& lessonPath, const std::string& name);
AttachmentReader attachmentsBeside(const std::string& lessonPath);

/// Throws InputError unless it is a PNG, JPEG or GIF file, none of which can run or fetch anything.
Image readImage(const std::string& name, std::string description, const AttachmentReader& read);

}  // namespace aglens::lessons
