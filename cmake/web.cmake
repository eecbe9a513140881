# The server, and the files that are compiled into the program so that it needs none beside it.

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
