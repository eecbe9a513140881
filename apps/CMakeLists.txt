# The front ends. Each translates to and from src/api.

add_library(railwright_server STATIC)
railwright_add_folder(railwright_server apps/server)
railwright_embed(railwright_server embedded_app web
                 *.html *.css *.svg *.js */*.js app/*.css)
railwright_embed(railwright_server embedded_examples examples *.yaml *.csv */*.csv */*.txt */*.yaml)
target_include_directories(railwright_server PUBLIC .)
target_link_libraries(railwright_server
  PUBLIC railwright_api
  PRIVATE httplib::httplib PkgConfig::LIBZIP Threads::Threads)

# What the command line and the library share: their options, and the requests that those make.
add_library(railwright_options STATIC)
railwright_add_folder(railwright_options apps/options)
target_include_directories(railwright_options PUBLIC .)
target_link_libraries(railwright_options PUBLIC railwright_api)

add_executable(railwright)
railwright_add_folder(railwright apps/cli)
target_link_libraries(railwright PRIVATE railwright_options railwright_server CLI11::CLI11)
set_target_properties(railwright PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The files that hold the argument parser and the HTTP library are slow to compile and rarely change.
set_source_files_properties(cli/arguments.cpp server/server.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Only the portable archive has this.
add_executable(railwright_launcher EXCLUDE_FROM_ALL launcher/launcher.cpp)
target_link_options(railwright_launcher PRIVATE -static)

add_library(railwright_interface OBJECT)
railwright_add_folder(railwright_interface apps/library)
target_include_directories(railwright_interface PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(railwright_interface PRIVATE railwright_options)

# A shared library holds the layers whole, so that its users need none of their libraries.
add_library(railwright_library SHARED)
add_library(railwright::railwright ALIAS railwright_library)
set_target_properties(railwright_library PROPERTIES
  OUTPUT_NAME railwright EXPORT_NAME railwright LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
target_include_directories(railwright_library PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
target_compile_features(railwright_library PUBLIC cxx_std_17)
target_link_libraries(railwright_library PRIVATE railwright_interface)

if(RAILWRIGHT_PYTHON)
  find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
  find_package(pybind11 CONFIG REQUIRED)
  pybind11_add_module(railwright_python NO_EXTRAS python/module.cpp)
  set_target_properties(railwright_python PROPERTIES OUTPUT_NAME _core)
  target_link_libraries(railwright_python PRIVATE railwright_interface)
  install(TARGETS railwright_python DESTINATION railwright COMPONENT python EXCLUDE_FROM_ALL)
endif()
