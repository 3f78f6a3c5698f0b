# What `cmake --install` and the archive hold. Everything finds the rest relative to itself.
include(CMakePackageConfigHelpers)

# The built files find the toolchain's libraries by a search path that its compiler adds. Without
# BUILD_WITH_INSTALL_RPATH, CMake pads that with empty entries, which mean the working folder.
set(program_search "$ORIGIN/../lib/rigwright")
set(library_search "$ORIGIN/rigwright")
set_target_properties(rigwright PROPERTIES INSTALL_RPATH ${program_search} BUILD_WITH_INSTALL_RPATH ON)
set_target_properties(runtime PROPERTIES INSTALL_RPATH ${library_search} BUILD_WITH_INSTALL_RPATH ON)
install(TARGETS rigwright RUNTIME DESTINATION bin)
install(TARGETS runtime EXPORT Rigwright LIBRARY DESTINATION lib)
# Installed, they must not look in a folder of the machine that built them.
install(CODE "
  set(root \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}\")
  file(RPATH_SET FILE \"\${root}/bin/rigwright\" NEW_RPATH [[${program_search}]])
  file(RPATH_SET FILE \"\${root}/lib/$<TARGET_FILE_NAME:runtime>\" NEW_RPATH [[${library_search}]])")
install(DIRECTORY include/rigwright DESTINATION include)
install(DIRECTORY "${PROJECT_BINARY_DIR}/share/rigwright/web" DESTINATION share/rigwright OPTIONAL)
install(DIRECTORY examples DESTINATION share/rigwright)
install(DIRECTORY docs DESTINATION share/doc/rigwright)
install(FILES README.md LICENSE DESTINATION share/doc/rigwright)

install(EXPORT Rigwright NAMESPACE Rigwright:: FILE RigwrightConfig.cmake
        DESTINATION lib/cmake/Rigwright)
write_basic_package_version_file(RigwrightConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES "${PROJECT_BINARY_DIR}/RigwrightConfigVersion.cmake" DESTINATION lib/cmake/Rigwright)
configure_file(packaging/rigwright.pc.in rigwright.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/rigwright.pc" DESTINATION lib/pkgconfig)

install(CODE "
  set(program \"$<TARGET_FILE:rigwright>\")
  set(toolchain \"${RIGWRIGHT_PREFIX}\")
  include(\"${PROJECT_SOURCE_DIR}/packaging/bundle.cmake\")")

string(TOLOWER "${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" platform)
set(CPACK_PACKAGE_FILE_NAME "rigwright-${PROJECT_VERSION}-${platform}")
set(CPACK_GENERATOR TGZ)
set(CPACK_STRIP_FILES ON)
include(CPack)
