# Every build declares the sources, so that the linter reads them.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(tactus-fuzz EXCLUDE_FROM_ALL ${sources} ../support/browser.cpp)
target_link_libraries(tactus-fuzz PRIVATE
    test_support tactus_service
    Tactus::cli Tactus::client Tactus::room Tactus::net PkgConfig::sodium PkgConfig::xxhash zstd::libzstd_shared)
if(NOT TACTUS_FUZZ)
    return()
endif()

set_target_properties(tactus-fuzz PROPERTIES EXCLUDE_FROM_ALL OFF RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_link_options(tactus-fuzz PRIVATE -fsanitize=fuzzer)
add_test(NAME fuzz.briefly COMMAND ${PROJECT_SOURCE_DIR}/tools/fuzz.py --brief --build ${PROJECT_BINARY_DIR})
set_tests_properties(fuzz.briefly PROPERTIES TIMEOUT 900)
