if(TACTUS_CLIENT)
    find_package(SDL2 REQUIRED)
    add_executable(platform-probe probe.cpp)
    target_link_libraries(platform-probe PRIVATE Tactus::platform SDL2::SDL2)
    tactus_python_tests(platform)
    set_tests_properties(platform.test_windows PROPERTIES
        ENVIRONMENT_MODIFICATION TACTUS_PROBE=set:$<TARGET_FILE:platform-probe>)
endif()
