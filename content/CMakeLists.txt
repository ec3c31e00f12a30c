find_package(pugixml REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_path(utfcpp_folder utf8cpp/utf8.h REQUIRED)
pkg_check_modules(ogg REQUIRED IMPORTED_TARGET GLOBAL ogg)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

tactus_library(content)
target_link_libraries(tactus_content
    PUBLIC Tactus::os Tactus::sim fmt::fmt
    PRIVATE Tactus::image flatbuffers::flatbuffers nlohmann_json::nlohmann_json pugixml::pugixml tomlplusplus::tomlplusplus
        Threads::Threads ZLIB::ZLIB zstd::libzstd_shared
        PkgConfig::ogg PkgConfig::sodium PkgConfig::stb PkgConfig::utf8proc PkgConfig::xxhash)
target_include_directories(tactus_content SYSTEM PRIVATE ${utfcpp_folder})
foreach(part IN ITEMS common index logic media interface)
    tactus_schema(tactus_content pack/schema/pack_${part}.fbs --cpp-static-reflection)
endforeach()

include(game/wording/Cldr.cmake)
tactus_cldr_tables(tactus_content)

# The scripts' standard library is part of the program.
file(READ script/std.tac standard_library)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS script/std.tac)
configure_file(script/standard_library.cpp.in standard_library.cpp @ONLY)
target_sources(tactus_content PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/standard_library.cpp)
