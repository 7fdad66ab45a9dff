# The kinds of target that this project is made of.

# aglens_add_library(NAME SOURCES ... [LINK ...] [PRIVATE_LINK ...]) makes aglens_NAME from a folder.
# Its headers are included by that folder's name, as in "text/span.h".
function(aglens_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK;PRIVATE_LINK")
  add_library(aglens_${name} STATIC ${arg_SOURCES})
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH parent)
  target_include_directories(aglens_${name} PUBLIC
    $<BUILD_INTERFACE:${parent}> $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/core/include>)
  target_compile_options(aglens_${name} PRIVATE ${AGLENS_WARNINGS})
  target_link_libraries(aglens_${name} PUBLIC ${arg_LINK} PRIVATE ${arg_PRIVATE_LINK})
  if(parent STREQUAL "${PROJECT_SOURCE_DIR}/core")
    aglens_check_includes(${name} ${arg_LINK} ${arg_PRIVATE_LINK})
  endif()
endfunction()

# aglens_check_includes(NAME LIBRARY...) stops configuring if the current folder includes a header of
# a folder that it does not link, directly or through others.
function(aglens_check_includes name)
  set(allowed aglens ${name})
  foreach(library IN LISTS ARGN)
    if(TARGET ${library})
      get_property(folders TARGET ${library} PROPERTY AGLENS_FOLDERS)
      list(APPEND allowed ${folders})
    endif()
  endforeach()
  list(REMOVE_DUPLICATES allowed)
  set_property(TARGET aglens_${name} PROPERTY AGLENS_FOLDERS ${allowed})
  list(JOIN allowed "|" allowed)
  file(GLOB_RECURSE files *.h *.cpp)
  foreach(file IN LISTS files)
    file(STRINGS ${file} includes REGEX "^#include \"[a-z]+/")
    list(FILTER includes EXCLUDE REGEX "\"(${allowed})/")
    if(includes)
      message(FATAL_ERROR "${file} includes from a folder that ${name} does not link: ${includes}")
    endif()
  endforeach()
endfunction()

# aglens_optimize_lightly(TARGET...) is for code in which the programs spend little of their time.
# It compiles about a quarter faster.
function(aglens_optimize_lightly)
  foreach(target IN LISTS ARGN)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  endforeach()
endfunction()

# aglens_embed(TARGET FUNCTION FILE) defines `std::string_view aglens::FUNCTION()`, which gives
# the bytes of FILE. The core library has no Qt, so it cannot use Qt's resources.
function(aglens_embed target function file)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Embed.cmake)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/embedded_${function}.cpp)
  add_custom_command(OUTPUT ${output} DEPENDS ${file} ${script} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DFUNCTION=${function} -DINPUT=${file} -DOUTPUT=${output} -P ${script})
  target_sources(${target} PRIVATE ${output})
  # A change to FILE should not compile a whole batch again.
  set_source_files_properties(${output} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# aglens_absorb(ARCHIVE LIBRARY) puts into ARCHIVE the objects of LIBRARY, and of every library of
# this project that it links.
function(aglens_absorb archive library)
  get_target_property(sources ${archive} SOURCES)
  if("$<TARGET_OBJECTS:${library}>" IN_LIST sources)
    return()
  endif()
  target_sources(${archive} PRIVATE $<TARGET_OBJECTS:${library}>)
  get_target_property(links ${library} LINK_LIBRARIES)
  list(FILTER links INCLUDE REGEX "^aglens_")
  foreach(link IN LISTS links)
    aglens_absorb(${archive} ${link})
  endforeach()
endfunction()
