# Run by CPack on the files that it has staged. It makes the tarball portable: the programs move to
# lib/aglens, beside copies of the libraries, Qt plugins and fonts that a desktop may lack.
cmake_policy(VERSION 3.25)
if(NOT CPACK_GENERATOR STREQUAL "TGZ")
  return()
endif()
set(prefix ${CPACK_TEMPORARY_INSTALL_DIRECTORY})
set(bundle ${prefix}/lib/aglens)
set(notices ${prefix}/share/licenses/aglens/bundled)

# These must suit the system's drivers, servers and settings, or are loaded by libraries that must.
# docs/install.md lists their packages.
set(system_libraries
  "^ld-linux" "^lib(c|m|gcc_s|stdc\\+\\+|z|zstd|glib-2\\.0|dbus-1)\\.so"
  "^lib(EGL|GL|GLX|OpenGL)\\.so"
  "^lib(fontconfig|freetype|harfbuzz|png16)\\.so"
  "^lib(X11|X11-xcb|SM|ICE|xcb|xcb-(randr|render|shm|sync|xfixes|xkb))\\.so"
  "^lib(xkbcommon|wayland-)")
set(plugins
  iconengines/libqsvgicon.so
  imageformats/libqsvg.so
  platforminputcontexts/libcomposeplatforminputcontextplugin.so
  platforminputcontexts/libibusplatforminputcontextplugin.so
  platforms/libqoffscreen.so
  platforms/libqwayland-generic.so
  platforms/libqxcb.so
  wayland-decoration-client/libbradient.so
  wayland-shell-integration/libxdg-shell.so)
set(fonts "/(Inter|JetBrainsMono)-(Regular|Italic|Medium|SemiBold|Bold)\\.[ot]tf$")

# aglens_read_lines(VARIABLE COMMAND...) gives the lines that a command prints.
function(aglens_read_lines variable)
  execute_process(COMMAND ${ARGN}
    OUTPUT_VARIABLE output OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  string(REPLACE "\n" ";" output "${output}")
  set(${variable} ${output} PARENT_SCOPE)
endfunction()

# aglens_bundle(FILE FOLDER) copies a file of the system, and adds its package to `packages`.
function(aglens_bundle file folder)
  cmake_path(GET file FILENAME name)
  file(REAL_PATH ${file} real)
  file(MAKE_DIRECTORY ${folder})
  file(COPY_FILE ${real} ${folder}/${name})
  # dpkg may know the file below /lib or below /usr/lib.
  string(REGEX REPLACE "^/usr" "*" pattern ${real})
  aglens_read_lines(owner dpkg-query --search ${pattern})
  string(REGEX REPLACE ": .*" "" owner "${owner}")
  set(packages ${packages} ${owner} PARENT_SCOPE)
endfunction()

function(aglens_write_notices)
  set(table "")
  file(COPY /usr/share/common-licenses DESTINATION ${notices})
  foreach(package IN LISTS ARGN)
    string(REGEX REPLACE ":.*" "" name ${package})
    file(COPY_FILE /usr/share/doc/${name}/copyright ${notices}/${name}.txt)
    aglens_read_lines(source
      dpkg-query --show [[--showformat=${source:Package}=${source:Version}]] ${package})
    string(APPEND table "${name}: ${source}\n")
  endforeach()
  cmake_host_system_information(RESULT system QUERY DISTRIB_PRETTY_NAME)
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../licenses/bundled.txt.in ${notices}/README
    @ONLY NO_SOURCE_PERMISSIONS)
endfunction()

set(packages "")
aglens_read_lines(plugin_folder qmake6 -query QT_INSTALL_PLUGINS)
foreach(plugin IN LISTS plugins)
  cmake_path(GET plugin PARENT_PATH kind)
  aglens_bundle(${plugin_folder}/${plugin} ${bundle}/plugins/${kind})
endforeach()
file(WRITE ${bundle}/qt.conf "[Paths]\nPrefix = .\nPlugins = plugins\n")

file(GLOB programs ${prefix}/bin/*)
list(TRANSFORM plugins PREPEND ${plugin_folder}/)
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${programs} MODULES ${plugins}
  PRE_EXCLUDE_REGEXES ${system_libraries} RESOLVED_DEPENDENCIES_VAR libraries)
foreach(library IN LISTS libraries)
  aglens_bundle(${library} ${bundle})
endforeach()

aglens_read_lines(font_files dpkg-query --listfiles fonts-inter fonts-jetbrains-mono)
list(FILTER font_files INCLUDE REGEX ${fonts})
foreach(font IN LISTS font_files)
  aglens_bundle(${font} ${bundle}/fonts)
endforeach()

# Unlike RUNPATH, a program's RPATH also serves its libraries and plugins, and comes before
# LD_LIBRARY_PATH. Unlike a variable of the environment, it does not reach Python or dot.
foreach(program IN LISTS programs)
  cmake_path(GET program FILENAME name)
  file(RENAME ${program} ${bundle}/${name})
  file(CREATE_LINK ../lib/aglens/${name} ${program} SYMBOLIC)
  execute_process(COMMAND patchelf --force-rpath --set-rpath $ORIGIN ${bundle}/${name}
    COMMAND_ERROR_IS_FATAL ANY)
endforeach()

list(REMOVE_DUPLICATES packages)
list(SORT packages)
aglens_write_notices(${packages})
