# The targets are a library, which `tests/fuzz` replays the corpus through in every build.
rigwright_module(USES pipeline formats/image formats/meshopt)

if(NOT RIGWRIGHT_FUZZ)
  set_source_files_properties(main.cpp PROPERTIES HEADER_FILE_ONLY ON)
  return()
endif()

add_executable(fuzzer $<TARGET_OBJECTS:rigwright_fuzz>)
target_link_libraries(fuzzer PRIVATE rigwright_fuzz)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)

# Counting branches in a loop over pixels slows every run, and leads to no new input. Comparisons
# are traced only where they are with the file's own bytes.
get_property(folders GLOBAL PROPERTY RIGWRIGHT_MODULES)
foreach(folder IN LISTS folders)
  string(REPLACE "/" "_" target "rigwright_${folder}")
  get_target_property(type ${target} TYPE)
  if(type STREQUAL "INTERFACE_LIBRARY" OR folder MATCHES "^(math|raster|fuzz)$")
    continue()
  elseif(folder MATCHES "^formats/")
    target_compile_options(${target} PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table,trace-cmp)
  else()
    target_compile_options(${target} PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table)
  endif()
endforeach()
