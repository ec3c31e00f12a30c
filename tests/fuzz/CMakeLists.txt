# Every build declares the sources, so that the linter reads them.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(tactus-fuzz EXCLUDE_FROM_ALL ${sources})
target_link_libraries(tactus-fuzz PRIVATE
    test_support Tactus::cli Tactus::room Tactus::net PkgConfig::sodium PkgConfig::xxhash zstd::libzstd_shared)
if(NOT TACTUS_FUZZ)
    return()
endif()

set_target_properties(tactus-fuzz PROPERTIES EXCLUDE_FROM_ALL OFF RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_link_options(tactus-fuzz PRIVATE -fsanitize=fuzzer)
tactus_python_tests(fuzz)
