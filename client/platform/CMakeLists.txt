find_package(SDL2 REQUIRED)
find_package(glfw3 REQUIRED)
pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)

tactus_library(platform)
target_link_libraries(tactus_platform
    PUBLIC Tactus::render PkgConfig::imgui
    PRIVATE SDL2::SDL2 glfw PkgConfig::epoxy ${CMAKE_DL_LIBS})
