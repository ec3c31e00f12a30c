find_package(ZLIB REQUIRED)
tactus_benchmark(maps Tactus::content ZLIB::ZLIB PkgConfig::sodium)
