cmake_minimum_required(VERSION 3.22)
project(railwright VERSION 0.1.0 LANGUAGES CXX)

option(RAILWRIGHT_TESTS "Build the tests" OFF)
option(RAILWRIGHT_BENCHMARKS "Build the benchmarks" OFF)
option(RAILWRIGHT_FUZZERS "Build the libFuzzer targets. Needs clang" OFF)
option(RAILWRIGHT_PYTHON "Build the Python module. pip install sets this" OFF)
option(RAILWRIGHT_WERROR "Treat warnings as errors" OFF)
option(RAILWRIGHT_UNITY "Compile each folder as one file: a faster full build" OFF)
option(RAILWRIGHT_UNITY_TARGETS "With RAILWRIGHT_UNITY, each layer as one file: the fastest" OFF)
set(RAILWRIGHT_SANITIZE "" CACHE STRING "Sanitizers: address (with undefined behaviour) or thread")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# The layers also go into the shared library, which shows only the public interface.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/compiler.cmake)
include(cmake/libraries.cmake)
include(cmake/sources.cmake)
include(cmake/embed.cmake)

# Each layer can include the headers of those that it names, and no others.
railwright_add_layer(support)
railwright_add_layer(model USES support)
railwright_add_layer(design USES model)
railwright_add_layer(ingest USES model)
railwright_add_layer(evaluate USES model ingest)
railwright_add_layer(emit USES model evaluate)
railwright_add_layer(api USES design ingest evaluate emit)

# Unoptimised, the sanitized tests spend far longer in these layers than -O1 takes to compile them.
if(RAILWRIGHT_SANITIZE STREQUAL "address")
  foreach(layer support model design evaluate)
    target_compile_options(railwright_${layer} PRIVATE -O1)
  endforeach()
endif()

# The fuzzers are guided by the branches of every layer. Tracing each comparison too is worth its
# time only in the readers.
if(RAILWRIGHT_FUZZERS)
  target_compile_options(railwright_ingest PRIVATE -fsanitize=fuzzer-no-link)
  foreach(layer support model design evaluate emit api)
    target_compile_options(railwright_${layer} PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table)
  endforeach()
endif()

target_compile_definitions(railwright_support PUBLIC RAILWRIGHT_VERSION="${PROJECT_VERSION}")
target_link_libraries(railwright_support
  PUBLIC fmt::fmt nlohmann_json::nlohmann_json
  PRIVATE ${CSV_LIBRARY} OpenSSL::Crypto PkgConfig::LIBZIP pugixml::pugixml Threads::Threads
          yaml-cpp::yaml-cpp ZLIB::ZLIB)
target_include_directories(railwright_emit SYSTEM PRIVATE ${MUSTACHE_INCLUDE_DIR})
railwright_embed_catalog(railwright_model)
railwright_embed(railwright_model embedded_templates templates/catalog *.yaml)
railwright_embed(railwright_emit embedded_styles web/styles *.css)
railwright_embed(railwright_emit embedded_configurations templates/configuration *.mustache)
railwright_embed(railwright_emit embedded_scripts templates/acceptance *.sh *.sbatch)

add_subdirectory(apps)
include(cmake/install.cmake)

if(RAILWRIGHT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(RAILWRIGHT_BENCHMARKS)
  add_subdirectory(bench)
endif()
if(RAILWRIGHT_FUZZERS)
  add_subdirectory(fuzz)
endif()
