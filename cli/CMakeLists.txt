find_package(pugixml REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(freetype REQUIRED IMPORTED_TARGET freetype2)
pkg_check_modules(harfbuzz_subset REQUIRED IMPORTED_TARGET harfbuzz-subset)
pkg_check_modules(harfbuzz REQUIRED IMPORTED_TARGET harfbuzz)

tactus_library(cli)
target_link_libraries(tactus_cli
    PUBLIC Tactus::record
    PRIVATE Tactus::image Tactus::menus Tactus::net fmt::fmt nlohmann_json::nlohmann_json pugixml::pugixml Threads::Threads ZLIB::ZLIB
        PkgConfig::freetype PkgConfig::harfbuzz_subset PkgConfig::harfbuzz)
if(NOT TACTUS_PORT) # A port has none of ICU's dictionaries.
    pkg_check_modules(icu REQUIRED IMPORTED_TARGET icu-uc)
    target_link_libraries(tactus_cli PRIVATE PkgConfig::icu)
    target_compile_definitions(tactus_cli PRIVATE TACTUS_HAS_DICTIONARIES)
endif()

tactus_program(tactus Tactus::cli CLI11::CLI11)
