if(TACTUS_PORT STREQUAL web)
    tactus_library(net)
else()
    tactus_library(net EXCEPT page_port)
endif()
tactus_schema(tactus_net protocol/protocol.fbs)
tactus_schema(tactus_net protocol/status.fbs)
target_link_libraries(tactus_net
    PUBLIC Tactus::sim Tactus::game
    PRIVATE PkgConfig::sodium nlohmann_json::nlohmann_json
        zstd::libzstd_shared)

# transport/enet_host.cpp takes the place of ENet's socket functions. A libenet that was linked with -Bsymbolic does not
# allow that, and then ENet is compiled from its source.
set(TACTUS_ENET_SOURCE "" CACHE PATH "ENet's source, to compile in place of the system's library")
if(TACTUS_ENET_SOURCE)
    enable_language(C)
    file(GLOB enet_files ${TACTUS_ENET_SOURCE}/*.c)
    list(FILTER enet_files EXCLUDE REGEX "/(unix|win32)\\.c$")
    add_library(tactus_enet OBJECT ${enet_files})
    target_compile_options(tactus_enet PRIVATE -w)
    foreach(target IN ITEMS tactus_enet tactus_net)
        target_include_directories(${target} SYSTEM PRIVATE ${TACTUS_ENET_SOURCE}/include)
        target_compile_definitions(${target} PRIVATE HAS_SOCKLEN_T)
    endforeach()
    target_sources(tactus_net PRIVATE $<TARGET_OBJECTS:tactus_enet>)
else()
    pkg_check_modules(enet REQUIRED IMPORTED_TARGET libenet)
    target_link_libraries(tactus_net PRIVATE PkgConfig::enet)
endif()
