#pragma once

#include <chrono>

#include "lessons/lesson.h"

/// The two things that run a lesson's code, for a teacher who asks. `python` is as for
/// `run::findPython`, and needs TensorFlow.
namespace aglens::lessons {

/// Makes each `run:` call eagerly and under `tf.function`. Throws LessonError with each result that
/// is not what the lesson says, and InputError if Python cannot be used.
void checkCalls(const std::vector<Lesson>& lessons, const std::string& python,
                std::chrono::seconds limit = std::chrono::seconds(60));

/// Runs the example as a program, and gives the text of its recording, which names no folder of
/// this machine. Throws InputError.
std::string recordExample(const Lesson& lesson, const std::string& python);

}  // namespace aglens::lessons
