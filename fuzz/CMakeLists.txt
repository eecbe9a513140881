# The libFuzzer targets. They need only the readers, so they are a project of their own.
cmake_minimum_required(VERSION 3.25)
project(railwright_fuzz LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(RAILWRIGHT_SANITIZE ON)
set(PROJECT_SOURCE_DIR ${CMAKE_CURRENT_SOURCE_DIR}/..)
include(../cmake/compiler.cmake)
add_compile_options(-fsanitize=fuzzer-no-link -gline-tables-only)

find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(pugixml REQUIRED)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET libzip yaml-cpp)

add_library(readers OBJECT)
foreach(folder src/diagnostics src/base src/field/capture src/field/plan src/audit/quote fuzz)
  railwright_add_folder(readers ${folder})
endforeach()
target_include_directories(readers PRIVATE ../src ../tests)
target_link_libraries(readers PUBLIC fmt::fmt nlohmann_json::nlohmann_json pugixml::pugixml PkgConfig::LIBRARIES csv)

# Each FUZZ(name) in targets.cpp becomes the program fuzz_name.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS targets.cpp)
file(STRINGS targets.cpp targets REGEX "^FUZZ\\(")
foreach(line IN LISTS targets)
  string(REGEX REPLACE "^FUZZ\\(([a-z_]+).*" "fuzz_\\1" name "${line}")
  add_executable(${name})
  target_link_libraries(${name} PRIVATE readers)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer -Wl,--defsym=LLVMFuzzerTestOneInput=${name})
endforeach()
