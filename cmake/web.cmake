# The server, and the files that are compiled into the program so that it needs none beside it.

# Defines railwright::FUNCTION(), declared in HEADER, to give the files of FOLDER that match the
# patterns after it.
function(railwright_embed target function header folder)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/${folder}/ OUTPUT_VARIABLE patterns)
  file(GLOB files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/${folder} ${patterns})
  set(rows "")
  foreach(name IN LISTS files)
    set(path ${PROJECT_SOURCE_DIR}/${folder}/${name})
    file(READ ${path} text)
    string(APPEND rows "      {\"${name}\", R\"embedded(${text})embedded\"},\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  endforeach()
  set(generated ${PROJECT_BINARY_DIR}/generated/${function}.cpp)
  file(CONFIGURE OUTPUT ${generated} @ONLY CONTENT [[
#include "@header@"

std::vector<railwright::EmbeddedFile> railwright::@function@() {
  return {
@rows@  };
}
]])
  target_sources(${target} PRIVATE ${generated})
endfunction()

railwright_embed(railwright_engine embedded_styles drawing/assets.hpp web/styles *.css)

pkg_check_modules(HTTPLIB REQUIRED IMPORTED_TARGET cpp-httplib)
pkg_check_modules(SERVER_ZIP REQUIRED IMPORTED_TARGET libzip)

add_library(railwright_server STATIC)
railwright_add_folder(railwright_server apps/server)
# The file that holds the HTTP library is slow to compile and rarely changes.
set_source_files_properties(apps/server/server.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
railwright_embed(railwright_server embedded_app server/assets.hpp web
                 *.html *.css *.svg *.js views/*.js)
railwright_embed(railwright_server embedded_examples server/assets.hpp examples *.yaml *.csv */*.*)
target_include_directories(railwright_server PUBLIC apps)
target_link_libraries(railwright_server
  PUBLIC railwright_engine
  PRIVATE PkgConfig::HTTPLIB PkgConfig::SERVER_ZIP Threads::Threads)
target_link_libraries(railwright PRIVATE railwright_server)
