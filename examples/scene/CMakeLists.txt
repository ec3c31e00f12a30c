cmake_minimum_required(VERSION 3.25)
project(Scene LANGUAGES CXX)

find_package(Tactus REQUIRED COMPONENTS render platform)

add_executable(scene main.cpp)
target_link_libraries(scene PRIVATE Tactus::render Tactus::platform)
