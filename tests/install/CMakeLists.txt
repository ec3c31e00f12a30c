# The tests build the examples as users do. These targets are for the compiler's warnings and the linter.
add_executable(example-headless ${PROJECT_SOURCE_DIR}/examples/headless/main.cpp)
target_link_libraries(example-headless PRIVATE Tactus::content)
if(TACTUS_CLIENT)
    add_executable(example-scene ${PROJECT_SOURCE_DIR}/examples/scene/main.cpp)
    target_link_libraries(example-scene PRIVATE Tactus::platform)
endif()

# Sanitized libraries link only into sanitized programs.
if(TACTUS_CLIENT AND NOT CMAKE_CXX_FLAGS_DEBUG MATCHES sanitize)
    tactus_python_tests(install)
    set_tests_properties(install.test_installed install.test_from_source PROPERTIES TIMEOUT 1800) # They compile.
endif()
