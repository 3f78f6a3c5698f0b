rigwright_module(USES compile formats/rig)
target_include_directories(rigwright_player PUBLIC "${PROJECT_SOURCE_DIR}/include")
target_compile_definitions(rigwright_player PRIVATE RIGWRIGHT_VERSION="${PROJECT_VERSION}")

# What a game links: the functions of rigwright.h, and nothing else.
file(CONFIGURE OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/empty.cpp" CONTENT "")
set(whole -Wl,--whole-archive rigwright_player -Wl,--no-whole-archive)

if(EMSCRIPTEN)
  set(header "${PROJECT_SOURCE_DIR}/include/rigwright/rigwright.h")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${header}")
  file(READ "${header}" declarations)
  string(REGEX MATCHALL " rw_[a-z_]+\\(" exports "${declarations}")
  list(TRANSFORM exports REPLACE " (.*)\\(" "_\\1")
  # A page has no files to open, and no threads.
  list(REMOVE_ITEM exports _rw_rig_open _rw_workers_create _rw_workers_destroy)
  list(JOIN exports "," exports)

  add_executable(player "${CMAKE_CURRENT_BINARY_DIR}/empty.cpp")
  target_link_libraries(player PRIVATE ${whole})
  target_link_options(player PRIVATE -Oz --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web
    -sMALLOC=emmalloc -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0 -sEXPORTED_RUNTIME_METHODS=HEAPU8
    -sEXPORTED_FUNCTIONS=_malloc,_free,${exports})
  # See small_format.cpp.
  target_link_options(player PRIVATE -Wl,--wrap=_ZNSt3__220__d2fixed_buffered_nEPcS0_dj
                                     -Wl,--wrap=_ZNSt3__218__d2exp_buffered_nEPcS0_dj
                                     -Wl,--wrap=_ZNSt3__216__d2s_buffered_nEPcS0_dNS_12chars_formatE
                                     -Wl,--wrap=_ZNSt3__26localeC1Ev)
  set_target_properties(player PROPERTIES SUFFIX .mjs)
elseif(RIGWRIGHT_LIBRARY)
  add_library(runtime SHARED "${CMAKE_CURRENT_BINARY_DIR}/empty.cpp")
  add_library(Rigwright::runtime ALIAS runtime)
  target_link_libraries(runtime PRIVATE ${whole})
  # A game needs none of what the library itself links.
  set_target_properties(runtime PROPERTIES INTERFACE_LINK_LIBRARIES "")
  target_include_directories(runtime INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
  # With its own C++ library, it runs in a game that has an older one.
  target_link_options(runtime PRIVATE -static-libstdc++ -Wl,--gc-sections,--no-undefined
    "-Wl,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
  set_target_properties(runtime PROPERTIES OUTPUT_NAME rigwright VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR} LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
endif()
