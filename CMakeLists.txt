cmake_minimum_required(VERSION 3.25)
project(railwright VERSION 0.1.0 LANGUAGES CXX)

option(RAILWRIGHT_TESTS "Build the tests" OFF)
option(RAILWRIGHT_BENCHMARKS "Build the benchmarks" OFF)
option(RAILWRIGHT_WERROR "Treat warnings as errors" OFF)
option(RAILWRIGHT_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# The engine also goes into the shared library, which shows only the public interface.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/compiler.cmake)
include(cmake/embed.cmake)

find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(yaml-cpp REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
if(NOT TARGET yaml-cpp::yaml-cpp)
  add_library(yaml-cpp::yaml-cpp ALIAS yaml-cpp)
endif()

# The engine's folders, in the order of the pipeline. Each may include only those before it.
set(RAILWRIGHT_STAGES
    diagnostics base catalog spec model sizing placement wiring cabling power growth bom check
    report diff pack flow analysis simulation export field audit acceptance drawing html engine
    explore)

add_library(railwright_engine STATIC)
foreach(stage IN LISTS RAILWRIGHT_STAGES)
  railwright_add_folder(railwright_engine src/${stage})
endforeach()
railwright_embed(railwright_engine embedded_catalog catalog/embedded.hpp . catalog/*.yaml)
target_include_directories(railwright_engine PUBLIC src)
target_compile_definitions(railwright_engine PUBLIC RAILWRIGHT_VERSION="${PROJECT_VERSION}")
target_link_libraries(railwright_engine
  PUBLIC fmt::fmt nlohmann_json::nlohmann_json
  PRIVATE yaml-cpp::yaml-cpp ${CSV_LIBRARY} Threads::Threads)

add_executable(railwright)
foreach(folder cli cli/analysis cli/export cli/field cli/web)
  railwright_add_folder(railwright apps/${folder})
endforeach()
# The file that holds the argument parser is slow to compile and rarely changes.
set_source_files_properties(apps/cli/arguments.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(railwright PRIVATE apps)
target_link_libraries(railwright PRIVATE railwright_engine CLI11::CLI11)

include(cmake/export.cmake)
include(cmake/field.cmake)
include(cmake/web.cmake)
include(cmake/install.cmake)

if(RAILWRIGHT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(RAILWRIGHT_BENCHMARKS)
  add_subdirectory(bench)
endif()
