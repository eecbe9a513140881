# Compiles files into a target, so that the program needs none beside it.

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
