# Warnings, sanitizers and build speed.

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                    -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # g++ 12 reports overlapping copies inside std::string that cannot happen. A unity build makes
  # every source file look like a header to -Wsubobject-linkage.
  add_compile_options(-Wno-restrict -Wno-subobject-linkage)
  # Collecting its garbage only past 1 GB saves g++ a tenth of its time.
  add_compile_options(--param=ggc-min-heapsize=1048576)
else()
  # libstdc++ 12's stable_sort calls a function that it has itself deprecated.
  add_compile_options(-Wno-deprecated-declarations)
endif()
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

if(RAILWRIGHT_WERROR)
  add_compile_options(-Werror)
endif()
if(RAILWRIGHT_SANITIZE STREQUAL "thread")
  add_compile_options(-fsanitize=thread)
  add_link_options(-fsanitize=thread)
elseif(RAILWRIGHT_SANITIZE)
  add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

find_program(CCACHE ccache)
if(CCACHE)
  # With paths made relative, another checkout of the same sources reuses the objects.
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE})
endif()
