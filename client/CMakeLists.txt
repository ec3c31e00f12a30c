add_subdirectory(platform)

find_package(SDL2 REQUIRED)
find_package(SDL2_mixer REQUIRED)

tactus_library(client)
get_target_property(sources tactus_client SOURCES)
list(FILTER sources EXCLUDE REGEX "/client/platform/")
set_target_properties(tactus_client PROPERTIES SOURCES "${sources}")
target_link_libraries(tactus_client
    PUBLIC Tactus::platform Tactus::room Tactus::net Tactus::record Tactus::content
    PRIVATE SDL2::SDL2 SDL2_mixer::SDL2_mixer CLI11::CLI11 fmt::fmt tomlplusplus::tomlplusplus)

tactus_program(tactus-client Tactus::client)
