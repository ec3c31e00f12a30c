# The host's half of `./run determinism`. portable/ is the other, which that job builds for each target.
add_executable(flatten-replay flatten.cpp)
target_link_libraries(flatten-replay PRIVATE Tactus::record)
add_executable(verify-flat portable/verify_flat.cpp)
target_link_libraries(verify-flat PRIVATE Tactus::content)
set_target_properties(flatten-replay verify-flat PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
tactus_python_tests(determinism)
