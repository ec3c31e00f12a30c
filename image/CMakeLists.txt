pkg_check_modules(spng REQUIRED IMPORTED_TARGET spng)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

tactus_library(image)
target_link_libraries(tactus_image PRIVATE PkgConfig::spng PkgConfig::stb)
