find_package(ZLIB REQUIRED)
tactus_benchmark(maps ZLIB::ZLIB PkgConfig::sodium)
