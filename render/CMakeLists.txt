if(NOT TACTUS_PORT)
    pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)
    pkg_check_modules(fontconfig REQUIRED IMPORTED_TARGET fontconfig)
endif()
pkg_check_modules(spng REQUIRED IMPORTED_TARGET spng)
pkg_check_modules(freetype REQUIRED IMPORTED_TARGET freetype2)
pkg_check_modules(harfbuzz REQUIRED IMPORTED_TARGET harfbuzz)
pkg_check_modules(icu REQUIRED IMPORTED_TARGET icu-uc)
pkg_check_modules(unibreak REQUIRED IMPORTED_TARGET libunibreak)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

tactus_library(render)
if(TACTUS_PORT)
    find_package(SDL2 REQUIRED) # For its copy of OpenGL's header.
    target_link_libraries(tactus_render PRIVATE SDL2::SDL2)
    target_compile_definitions(tactus_render PRIVATE TACTUS_PORT)
    # A definition keeps it out of a unit, whose other files must not meet the macros of <windows.h>.
    set_source_files_properties(draw/device.cpp PROPERTIES COMPILE_DEFINITIONS WIN32_LEAN_AND_MEAN)
else()
    target_link_libraries(tactus_render PRIVATE PkgConfig::epoxy PkgConfig::fontconfig)
endif()
target_link_libraries(tactus_render PRIVATE Tactus::image PkgConfig::spng PkgConfig::freetype PkgConfig::utf8proc
    PkgConfig::harfbuzz PkgConfig::icu PkgConfig::unibreak)
