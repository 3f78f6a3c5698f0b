add_subdirectory(portable)
if(EMSCRIPTEN)
  return()
endif()

add_subdirectory(faults)

find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# Optimising the tests' own code would double the build and show nothing more.
add_compile_options(-O0)
if(RIGWRIGHT_SANITIZE)
  # So would checking each of their own pointers inline.
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=asan-instrumentation-with-call-threshold=0>)
endif()
link_libraries(GTest::gtest GTest::gmock rapidcheck)
rigwright_precompile(rigwright_test_headers support/precompiled.hpp)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(rigwright_test_support STATIC ${support})
target_include_directories(rigwright_test_support PUBLIC .)
target_link_libraries(rigwright_test_support PUBLIC rigwright_base)
# Its own object, so that AddressSanitizer keeps its `operator new` in programs that do not count.
set_source_files_properties(support/allocations.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(support/files.cpp PROPERTIES
  COMPILE_DEFINITIONS "RIGWRIGHT_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"" SKIP_PRECOMPILE_HEADERS ON)
rigwright_share_headers(rigwright_test_support rigwright_test_headers)

# The tests of what takes a stranger's bytes or a game's calls, which CI runs under the sanitizers.
set(exposed "^(base|kernels/.*|runtime|document|compile|formats/.*|player|fuzz)$")
add_custom_target(exposed_tests)

# A folder's tests are one program: those of `src/kernels/ik` are `tests/kernels/ik`, built as
# `test_kernels_ik`. A file `uses.txt` beside them lists any further targets that they need.
get_property(folders GLOBAL PROPERTY RIGWRIGHT_MODULES)
foreach(folder IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  file(GLOB uses CONFIGURE_DEPENDS ${folder}/uses.txt)
  if(NOT sources)
    continue()
  endif()
  string(REPLACE "/" "_" name "${folder}")
  add_executable(test_${name} ${sources})
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
  target_link_libraries(test_${name} rigwright_test_support rigwright_${name} GTest::gtest_main)
  if(uses)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${uses})
    file(STRINGS ${uses} further)
    target_link_libraries(test_${name} ${further})
  endif()
  rigwright_share_headers(test_${name} rigwright_test_headers)
  set(label inner)
  if(folder MATCHES "${exposed}")
    set(label exposed)
    add_dependencies(exposed_tests test_${name})
  endif()
  gtest_discover_tests(test_${name} DISCOVERY_MODE PRE_TEST TEST_PREFIX ${name}. DISCOVERY_TIMEOUT 60
    PROPERTIES LABELS ${label})
endforeach()
