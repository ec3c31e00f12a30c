pkg_check_modules(enet REQUIRED IMPORTED_TARGET libenet)

tactus_library(net)
tactus_schema(tactus_net protocol/protocol.fbs)
tactus_schema(tactus_net protocol/status.fbs)
target_link_libraries(tactus_net
    PUBLIC Tactus::sim Tactus::game
    PRIVATE PkgConfig::enet PkgConfig::sodium nlohmann_json::nlohmann_json
        zstd::libzstd_shared)
