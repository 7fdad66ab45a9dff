# Its own CMake package also wants the HTML renderer, which aglens does not use.
find_path(MD4C_INCLUDE_DIR md4c.h REQUIRED)
find_library(MD4C_LIBRARY md4c REQUIRED)

aglens_add_library(lessons
  SOURCES
    anchor.cpp
    attachments.cpp
    authoring.cpp
    course.cpp
    example.cpp
    lesson.cpp
    markdown.cpp
    mistakes.cpp
    phrases.cpp
    prose.cpp
    quiz.cpp
    reader.cpp
    reference.cpp
    rehearsal.cpp
    scene.cpp
    terms.cpp
  LINK aglens_explain aglens_opgen aglens_replay aglens_run)
target_include_directories(aglens_lessons SYSTEM PRIVATE ${MD4C_INCLUDE_DIR})
target_link_libraries(aglens_lessons PRIVATE ${MD4C_LIBRARY})
aglens_embed(aglens_lessons lessonCallsScript ${PROJECT_SOURCE_DIR}/resources/python/lesson_calls.py)

file(GLOB course CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/lessons/*)
set(table ${CMAKE_CURRENT_BINARY_DIR}/course_files.cpp)
add_custom_command(OUTPUT ${table} DEPENDS ${course} EmbedCourse.cmake VERBATIM
  COMMAND ${CMAKE_COMMAND} "-DFILES=${course}" -DOUTPUT=${table}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/EmbedCourse.cmake)
target_sources(aglens_lessons PRIVATE ${table})
