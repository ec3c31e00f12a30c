find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# Test code compiles several times faster unoptimised, and its own speed does not matter.
add_compile_options(-O0)
tactus_precompile(tests -O0 -DGTEST_HAS_PTHREAD=1)

add_library(test_support STATIC support/files.cpp)
target_link_libraries(test_support PUBLIC Tactus::base GTest::gmock GTest::gtest_main rapidcheck)
set_source_files_properties(support/files.cpp PROPERTIES COMPILE_DEFINITIONS TACTUS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# The current folder's C++ as the GoogleTest program <name>_tests, linked to the libraries that follow.
function(tactus_tests name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    add_executable(${name}_tests ${sources})
    target_link_libraries(${name}_tests PRIVATE test_support ${ARGN})
    gtest_discover_tests(${name}_tests TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
        PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

# Each test_*.py in the current folder as one test. They find the programs in $TACTUS_BIN.
function(tactus_python_tests name)
    file(GLOB scripts CONFIGURE_DEPENDS test_*.py)
    foreach(script IN LISTS scripts)
        cmake_path(GET script STEM stem)
        add_test(NAME ${name}.${stem} COMMAND ${TACTUS_PYTHON} -B -m unittest ${stem})
        set_tests_properties(${name}.${stem} PROPERTIES
            WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
            ENVIRONMENT "TACTUS_BIN=${PROJECT_BINARY_DIR}/bin;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/support")
    endforeach()
endfunction()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
if(NOT TACTUS_CLIENT)
    list(FILTER lists EXCLUDE REGEX "/(render|client|fuzz)/CMakeLists.txt$")
endif()
foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
