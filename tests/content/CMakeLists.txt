find_package(ZLIB REQUIRED)
tactus_tests(content Tactus::content ZLIB::ZLIB zstd::libzstd_shared
    PkgConfig::ogg PkgConfig::sodium)
tactus_python_tests(content)
