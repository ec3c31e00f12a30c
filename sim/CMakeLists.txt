tactus_library(sim)
target_include_directories(tactus_sim SYSTEM PRIVATE ${xxhash_INCLUDE_DIRS})
