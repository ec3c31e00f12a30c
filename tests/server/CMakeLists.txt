tactus_tests(server tactus_service)
target_sources(server_tests PRIVATE ${PROJECT_SOURCE_DIR}/bench/feel/encounters.cpp ${PROJECT_SOURCE_DIR}/bench/feel/trials.cpp)
tactus_python_tests(server)
