add_subdirectory(platform)

find_package(SDL2 REQUIRED)
find_package(SDL2_mixer REQUIRED)

tactus_library(client EXCEPT ^platform/)
target_link_libraries(tactus_client
    PUBLIC Tactus::platform Tactus::room Tactus::net Tactus::record Tactus::content
    PRIVATE SDL2::SDL2 SDL2_mixer::SDL2_mixer CLI11::CLI11 fmt::fmt tomlplusplus::tomlplusplus)

tactus_program(tactus-client Tactus::client)
