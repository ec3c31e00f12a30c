pkg_check_modules(enet REQUIRED IMPORTED_TARGET libenet)

tactus_library(net)
tactus_schema(tactus_net protocol/protocol.fbs)
tactus_schema(tactus_net protocol/status.fbs)
target_link_libraries(tactus_net
    PUBLIC Tactus::sim Tactus::content
    PRIVATE PkgConfig::enet PkgConfig::sodium flatbuffers::flatbuffers nlohmann_json::nlohmann_json
        zstd::libzstd_shared)
# It flattens a hot loop, which would inline all that the rest of a unit defines.
set_source_files_properties(state/state_sender.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
