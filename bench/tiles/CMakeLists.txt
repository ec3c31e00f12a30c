if(TACTUS_CLIENT)
    find_package(SDL2 REQUIRED)
    tactus_benchmark(tiles Tactus::platform SDL2::SDL2)
endif()
