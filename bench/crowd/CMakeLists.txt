find_library(BOX2D_LIBRARY box2d REQUIRED)
tactus_benchmark(crowd Tactus::content ${BOX2D_LIBRARY})
target_compile_definitions(bench-crowd PRIVATE CROWD_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
