pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)
pkg_check_modules(spng REQUIRED IMPORTED_TARGET spng)
pkg_check_modules(freetype REQUIRED IMPORTED_TARGET freetype2)
pkg_check_modules(fontconfig REQUIRED IMPORTED_TARGET fontconfig)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

tactus_library(render)
target_link_libraries(tactus_render PRIVATE
    Tactus::image PkgConfig::epoxy PkgConfig::spng PkgConfig::freetype PkgConfig::fontconfig PkgConfig::utf8proc)
