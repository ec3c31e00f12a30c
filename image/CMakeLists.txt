pkg_check_modules(spng REQUIRED IMPORTED_TARGET spng)
pkg_check_modules(stb IMPORTED_TARGET stb)

tactus_library(image)
target_link_libraries(tactus_image PRIVATE PkgConfig::spng)
if(stb_FOUND)
    target_link_libraries(tactus_image PUBLIC PkgConfig::stb)
else() # Debian compiles stb. Fedora and others give only its headers.
    find_path(TACTUS_STB_INCLUDE stb_image.h PATH_SUFFIXES stb REQUIRED)
    file(CONFIGURE OUTPUT stb.cpp CONTENT [[
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image.h>
#include <stb_image_write.h>
]])
    target_sources(tactus_image PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/stb.cpp)
    target_include_directories(tactus_image SYSTEM PUBLIC $<BUILD_INTERFACE:${TACTUS_STB_INCLUDE}>)
endif()
