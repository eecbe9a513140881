# Compiles files into a target, so that the program needs none beside it.

# Defines railwright::FUNCTION() to give the files of FOLDER that match the patterns after it.
function(railwright_embed target function folder)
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
#include <vector>

#include "support/files/embedded_file.hpp"

namespace railwright {
std::vector<EmbeddedFile> @function@() {
  return {
@rows@  };
}
}
]])
  target_sources(${target} PRIVATE ${generated})
endfunction()

# Defines railwright::embedded_catalog(), to give the files of catalog/ already parsed.
function(railwright_embed_catalog target)
  add_executable(parse_catalog ${PROJECT_SOURCE_DIR}/tools/parse_catalog.cpp)
  target_link_libraries(parse_catalog PRIVATE railwright_support)
  file(GLOB files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/catalog/*.yaml)
  set(generated ${PROJECT_BINARY_DIR}/generated/embedded_catalog.cpp)
  add_custom_command(OUTPUT ${generated} DEPENDS parse_catalog ${files}
                     COMMAND parse_catalog ${generated} ${files} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  target_sources(${target} PRIVATE ${generated})
endfunction()
