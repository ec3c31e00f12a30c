# The room is a library of its own, since the client uses it for local play and hosting.
add_subdirectory(room)

tactus_program(tactus-server Tactus::room Tactus::record CLI11::CLI11 spdlog::spdlog)
target_sources(tactus-server PRIVATE serve.cpp)
