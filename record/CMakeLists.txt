tactus_library(record)
target_link_libraries(tactus_record PUBLIC Tactus::content PRIVATE zstd::libzstd_shared PkgConfig::xxhash)
