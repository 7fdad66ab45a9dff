aglens_add_library(lessons
  SOURCES
    example.cpp
    lesson.cpp
    phrases.cpp
    quiz.cpp
    reader.cpp
    reference.cpp
    rehearsal.cpp
  LINK aglens_explain aglens_opgen)
