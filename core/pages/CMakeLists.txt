aglens_add_library(pages
  SOURCES
    change_picture.cpp
    conversion_data.cpp
    course_page.cpp
    finding_data.cpp
    graph_data.cpp
    held_code.cpp
    lesson_data.cpp
    lesson_scenes.cpp
    node_records.cpp
    origins.cpp
    page.cpp
    prose.cpp
    recording_page.cpp
    replay_data.cpp
    source_lines.cpp
    stages_picture.cpp
    stepping_page.cpp
    svg_canvas.cpp
  LINK aglens_export aglens_graph aglens_lessons aglens_overview aglens_program
  PRIVATE_LINK aglens_explain nlohmann_json::nlohmann_json)

set(resources ${PROJECT_SOURCE_DIR}/resources)
aglens_embed(aglens_pages pageMarkup ${resources}/page/page.html)
aglens_embed(aglens_pages pageLightColors ${resources}/themes/light.json)
aglens_embed(aglens_pages pageDarkColors ${resources}/themes/dark.json)
aglens_embed(aglens_pages pageStageColors ${resources}/themes/stages.json)

# add_page(KIND PART...) embeds KINDPageBody, KINDPageStyle and KINDPageScript. Each joins the
# files of resources/page that the parts have with its suffix, in the order of the parts.
function(add_page kind)
  set(functions Body Style Script)
  set(suffixes html css js)
  foreach(function suffix IN ZIP_LISTS functions suffixes)
    set(files)
    foreach(part IN LISTS ARGN)
      if(EXISTS ${resources}/page/${part}.${suffix})
        list(APPEND files ${resources}/page/${part}.${suffix})
      endif()
    endforeach()
    set(joined ${CMAKE_CURRENT_BINARY_DIR}/${kind}_page.${suffix})
    add_custom_command(OUTPUT ${joined} DEPENDS ${files}
      COMMAND ${CMAKE_COMMAND} -E cat ${files} > ${joined})
    aglens_embed(aglens_pages ${kind}Page${function} ${joined})
  endforeach()
endfunction()

set(stepper base address theme code outline conversion alignment stops selection
  diff_view tree_view why_view stage_strip stepper)
set(recorded tabs held_code findings_view graph_layout graph_drawing graph_view)
add_page(stepping ${stepper} stepping_page)
add_page(recording ${stepper} ${recorded} report_view contents_view recording_page)
add_page(course ${stepper} ${recorded} replay_view quiz_view lesson_view lesson_debugger
  reference_view progress course_page)
