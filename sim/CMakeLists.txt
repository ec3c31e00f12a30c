tactus_precompile_nothing() # Its headers are few, and its flags its own.
tactus_library(sim)
if(CMAKE_CXX_FLAGS_DEBUG MATCHES "-fsanitize=address")
    target_compile_options(tactus_sim PRIVATE -O1) # The tests spend most of their time here.
endif()
target_include_directories(tactus_sim SYSTEM PRIVATE ${xxhash_INCLUDE_DIRS})
# The hot paths are chains of small functions over 16-byte vectors. g++ pairs their halves into SSE registers, and then
# stalls reading them back one at a time.
target_compile_options(tactus_sim PRIVATE "$<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>")
