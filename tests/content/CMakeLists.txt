find_package(ZLIB REQUIRED)
tactus_tests(content Tactus::content flatbuffers::flatbuffers ZLIB::ZLIB zstd::libzstd_shared
    PkgConfig::ogg PkgConfig::sodium)
tactus_python_tests(content)
