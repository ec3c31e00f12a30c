find_library(BOX2D_LIBRARY box2d REQUIRED)
tactus_benchmark(crowd ${BOX2D_LIBRARY})
