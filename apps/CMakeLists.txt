# The front ends. Each translates to and from src/api.

add_library(railwright_server STATIC)
railwright_add_folder(railwright_server apps/server)
railwright_embed(railwright_server embedded_app web
                 *.html *.css *.svg *.js */*.js app/*.css)
railwright_embed(railwright_server embedded_examples examples *.yaml *.csv */*.*)
target_include_directories(railwright_server PUBLIC .)
target_link_libraries(railwright_server
  PUBLIC railwright_api
  PRIVATE PkgConfig::HTTPLIB PkgConfig::LIBZIP Threads::Threads)

add_executable(railwright)
railwright_add_folder(railwright apps/cli)
target_link_libraries(railwright PRIVATE railwright_server CLI11::CLI11)
set_target_properties(railwright PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The files that hold the argument parser and the HTTP library are slow to compile and rarely change.
set_source_files_properties(cli/arguments.cpp server/server.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Only the portable archive has this.
add_executable(railwright_launcher EXCLUDE_FROM_ALL launcher/launcher.cpp)
target_link_options(railwright_launcher PRIVATE -static)

# A shared library holds the layers whole, so that its users need none of their libraries.
add_library(railwright_library SHARED library/library.cpp)
add_library(railwright::railwright ALIAS railwright_library)
set_target_properties(railwright_library PROPERTIES
  OUTPUT_NAME railwright EXPORT_NAME railwright LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
target_include_directories(railwright_library PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
target_compile_features(railwright_library PUBLIC cxx_std_17)
target_link_libraries(railwright_library PRIVATE railwright_api)
