cmake_minimum_required(VERSION 3.25)
project(Headless LANGUAGES CXX)

set(TACTUS_URL "" CACHE STRING "A git URL to fetch Tactus from, in place of an installed one")
set(TACTUS_TAG main CACHE STRING "The commit, tag or branch to fetch")
if(TACTUS_URL)
    set(TACTUS_CLIENT OFF) # So that no graphics package is needed.
    include(FetchContent)
    FetchContent_Declare(Tactus GIT_REPOSITORY ${TACTUS_URL} GIT_TAG ${TACTUS_TAG})
    FetchContent_MakeAvailable(Tactus)
else()
    find_package(Tactus REQUIRED COMPONENTS sim content)
endif()

add_executable(headless main.cpp)
target_link_libraries(headless PRIVATE Tactus::sim Tactus::content)
