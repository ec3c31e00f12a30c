pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
tactus_benchmark(serve Tactus::net PkgConfig::httplib)
target_compile_definitions(bench-serve PRIVATE SERVER_PROGRAM="$<TARGET_FILE:tactus-server>")
add_dependencies(bench-serve tactus-server)
