# Joins the Python files in MODULES into OUTPUT, as bootstrap.py expects them.
file(WRITE ${OUTPUT} "")
foreach(module IN LISTS MODULES)
  cmake_path(GET module STEM name)
  file(READ ${module} text)
  file(APPEND ${OUTPUT} "\n#: ${name}\n${text}")
endforeach()
