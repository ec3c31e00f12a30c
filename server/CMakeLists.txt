# The room is a library of its own, since the client uses it for local play and hosting.
add_subdirectory(room)

find_package(Threads REQUIRED)
add_subdirectory(web)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET prometheus-cpp-core)

# The rest is for tactus-server and its tests alone.
file(GLOB sources CONFIGURE_DEPENDS host/*.cpp operate/*.cpp)
add_library(tactus_service STATIC ${sources})
target_link_libraries(tactus_service
    PUBLIC tactus_gateway Tactus::room Tactus::record fmt::fmt Threads::Threads
    PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json spdlog::spdlog PkgConfig::httplib PkgConfig::prometheus)
if(httplib_CFLAGS MATCHES OPENSSL_SUPPORT) # From cpp-httplib 0.18, its header then calls this.
    pkg_check_modules(crypto REQUIRED IMPORTED_TARGET libcrypto)
    target_link_libraries(tactus_service PRIVATE PkgConfig::crypto)
endif()
if(TACTUS_PORT STREQUAL linux) # g++ 12.4 reports these falsely in spdlog's inline code.
    target_compile_options(tactus_service PRIVATE -Wno-array-bounds -Wno-stringop-overflow)
endif()
set_source_files_properties(operate/read_settings.cpp host/service.cpp
    PROPERTIES COMPILE_DEFINITIONS TACTUS_VERSION="${PROJECT_VERSION}")

tactus_program(tactus-server tactus_service)
