rigwright_module(USES base)

# The tests read GIFs back with another program's decoder.
if(RIGWRIGHT_TESTS AND NOT EMSCRIPTEN)
  find_package(GIF REQUIRED GLOBAL)
endif()
