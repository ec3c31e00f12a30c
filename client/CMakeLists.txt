add_subdirectory(platform)

find_package(SDL2 REQUIRED)
find_package(SDL2_mixer REQUIRED)
pkg_check_modules(qrcodegen REQUIRED IMPORTED_TARGET qrcodegen)

# What tactus-client and a shipped game share. It has no compiler and no importer.
set(play_files source/*.cpp input/*.cpp ui/*.cpp present/*.cpp app/*.cpp)
if(TACTUS_PORT STREQUAL web) # A page cannot host.
    tactus_library(play FILES ${play_files} EXCEPT "^source/(hosting|router_port)\\.cpp$")
else()
    tactus_library(play FILES ${play_files})
    pkg_check_modules(miniupnpc REQUIRED IMPORTED_TARGET miniupnpc)
    target_link_libraries(tactus_play PRIVATE PkgConfig::miniupnpc)
endif()
target_link_libraries(tactus_play
    PUBLIC Tactus::platform Tactus::room Tactus::net Tactus::replay Tactus::menus
    PRIVATE SDL2::SDL2 SDL2_mixer::SDL2_mixer fmt::fmt tomlplusplus::tomlplusplus PkgConfig::qrcodegen)

add_subdirectory(player)
if(TACTUS_PORT STREQUAL web)
    add_subdirectory(web)
endif()
if(TACTUS_PLAYER_ONLY)
    return()
endif()

# What only a maker needs: games' folders, --watch, --view and videos.
find_package(Threads REQUIRED)
tactus_library(client FILES maker/*.cpp)
target_link_libraries(tactus_client PUBLIC Tactus::play Tactus::record Tactus::content
    PRIVATE CLI11::CLI11 fmt::fmt SDL2::SDL2 SDL2_mixer::SDL2_mixer Threads::Threads)

tactus_program(tactus-client Tactus::client)
