find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(spng REQUIRED IMPORTED_TARGET spng)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

tactus_library(content)
target_link_libraries(tactus_content
    PUBLIC Tactus::sim fmt::fmt
    PRIVATE flatbuffers::flatbuffers nlohmann_json::nlohmann_json pugixml::pugixml tomlplusplus::tomlplusplus
        ZLIB::ZLIB zstd::libzstd_shared
        PkgConfig::sodium PkgConfig::spng PkgConfig::stb PkgConfig::utf8proc PkgConfig::xxhash)
foreach(part IN ITEMS common index logic media)
    tactus_schema(tactus_content pack/schema/pack_${part}.fbs --cpp-static-reflection)
endforeach()
