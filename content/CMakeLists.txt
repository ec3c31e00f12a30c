find_package(Threads REQUIRED)
find_path(utfcpp_folder utf8cpp/utf8.h REQUIRED)
pkg_check_modules(ogg REQUIRED IMPORTED_TARGET GLOBAL ogg)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

# Text files, and what is wrong with them.
tactus_library(text FILES text/*.cpp)
target_link_libraries(tactus_text
    PUBLIC Tactus::os Tactus::sim fmt::fmt
    PRIVATE tomlplusplus::tomlplusplus PkgConfig::utf8proc)
target_include_directories(tactus_text SYSTEM PRIVATE ${utfcpp_folder})

# A game that is ready to play, its packs and its saves. This is all that a player needs.
tactus_library(game FILES game/*.cpp pack/*.cpp save/*.cpp compare/*.cpp)
target_link_libraries(tactus_game
    PUBLIC Tactus::text
    PRIVATE nlohmann_json::nlohmann_json Threads::Threads zstd::libzstd_shared PkgConfig::ogg PkgConfig::sodium)
foreach(part IN ITEMS common index logic media interface)
    tactus_schema(tactus_game pack/schema/pack_${part}.fbs --cpp-static-reflection)
endforeach()
include(game/wording/Cldr.cmake)
tactus_cldr_tables(tactus_game)
include(menus/Menus.cmake)

if(TACTUS_PLAYER_ONLY)
    return()
endif()
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)

# The compiler. The scripts' standard library is part of it.
tactus_library(script FILES script/*.cpp)
target_link_libraries(tactus_script PUBLIC Tactus::game PRIVATE PkgConfig::utf8proc)
file(READ script/std.tac standard_library)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS script/std.tac)
configure_file(script/standard_library.cpp.in standard_library.cpp @ONLY)
target_sources(tactus_script PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/standard_library.cpp)

# Editors' maps, sheets and images.
tactus_library(import FILES import/*.cpp)
target_link_libraries(tactus_import
    PUBLIC Tactus::game
    PRIVATE Tactus::image nlohmann_json::nlohmann_json pugixml::pugixml ZLIB::ZLIB zstd::libzstd_shared PkgConfig::sodium)

# A maker's folder into a game, with all of those; and the profiler.
tactus_library(content FILES load/*.cpp profile/*.cpp)
target_link_libraries(tactus_content PUBLIC Tactus::script Tactus::import)
file(READ menus/game/text/en.toml menu_wording)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS menus/game/text/en.toml)
configure_file(load/wording/menu_wording.cpp.in menu_wording.cpp @ONLY)
target_sources(tactus_content PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/menu_wording.cpp)
