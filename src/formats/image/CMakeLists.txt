if(EMSCRIPTEN)
  rigwright_module(USES formats/zip)
  set_source_files_properties(png.cpp jpeg.cpp PROPERTIES HEADER_FILE_ONLY ON)
  return()
endif()

# FindPNG would also ask for zlib's headers, which nothing here includes.
find_library(PNG_LIBRARY png16 REQUIRED)
find_package(JPEG REQUIRED GLOBAL)
rigwright_module(USES formats/zip LIBRARIES ${PNG_LIBRARY} JPEG::JPEG)
