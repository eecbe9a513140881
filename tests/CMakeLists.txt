find_package(GTest REQUIRED)
include(GoogleTest)

add_library(railwright_helpers_tests STATIC)
railwright_add_folder(railwright_helpers_tests tests/helpers)
target_include_directories(railwright_helpers_tests PUBLIC .)
target_link_libraries(railwright_helpers_tests PUBLIC railwright_api GTest::gtest_main GTest::gmock)
target_compile_definitions(railwright_helpers_tests PUBLIC
  RAILWRIGHT_PROGRAM="$<TARGET_FILE:railwright>" RAILWRIGHT_SOURCE="${PROJECT_SOURCE_DIR}")
# The tests spend their time in the engine, so optimising them would only slow the build.
target_compile_options(railwright_helpers_tests PUBLIC -O0)

# The sanitizers leave out the replays of the manual and the examples, and half the seeds of each property test.
set(long_tests "EveryExample.*:Docs.CommandsShow*:Docs/Guide.*:Seeds/*/1:Seeds/*/3:Seeds/*/5:Seeds/*/7")

# Makes a test program, whose name ends in _tests, from folders of tests/.
function(railwright_add_tests target)
  add_executable(${target})
  foreach(folder IN LISTS ARGN)
    railwright_add_folder(${target} tests/${folder})
  endforeach()
  target_link_libraries(${target} PRIVATE railwright_helpers_tests)
  add_dependencies(${target} railwright)
  set(discovery DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
  gtest_discover_tests(${target} ${discovery} TEST_FILTER -${long_tests})
  gtest_discover_tests(${target} ${discovery} TEST_FILTER ${long_tests} PROPERTIES LABELS optimised)
endfunction()

railwright_add_tests(railwright_tests input model design pack docs guides)

# Thousands of designs take too long under the sanitizers.
add_executable(railwright_sweep_tests)
railwright_add_folder(railwright_sweep_tests tests/sweep)
target_link_libraries(railwright_sweep_tests PRIVATE railwright_helpers_tests)
gtest_discover_tests(railwright_sweep_tests DISCOVERY_MODE PRE_TEST PROPERTIES LABELS optimised)

# Debian's Python has the packages that scripts/install-packages installs.
find_program(SYSTEM_PYTHON python3 HINTS /usr/bin REQUIRED)
add_test(NAME OutsideReaders
  COMMAND ${SYSTEM_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/outside_readers.py $<TARGET_FILE:railwright>)

add_test(NAME Docs.Reference COMMAND ${SYSTEM_PYTHON} -B
         ${CMAKE_CURRENT_SOURCE_DIR}/docs/test_reference.py $<TARGET_FILE:railwright>)
set_tests_properties(Docs.Reference PROPERTIES LABELS optimised)

foreach(group SameOutput Damage Edits Extending Advice)
  add_test(NAME WholeProgram.${group} COMMAND ${SYSTEM_PYTHON} -B
           ${CMAKE_CURRENT_SOURCE_DIR}/pack/whole_program.py $<TARGET_FILE:railwright> ${group})
endforeach()
set_tests_properties(WholeProgram.SameOutput WholeProgram.Damage WholeProgram.Extending
                     WholeProgram.Advice PROPERTIES LABELS optimised)

# With the include folders of its own layer, a file must fail to find the spec. The API finds it.
foreach(layer ingest evaluate emit api)
  add_test(NAME Layers.${layer} COMMAND_EXPAND_LISTS COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -M -xc++ /dev/null
           "-I$<JOIN:$<TARGET_PROPERTY:railwright_${layer},INCLUDE_DIRECTORIES>,;-I>"
           -include design/spec/spec.hpp)
endforeach()
set_tests_properties(Layers.ingest Layers.evaluate Layers.emit PROPERTIES
                     PASS_REGULAR_EXPRESSION "spec.hpp.*(No such file|file not found)")

foreach(area analysis compatibility export field web)
  add_subdirectory(${area})
endforeach()
