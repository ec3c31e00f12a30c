tactus_benchmark(feel Tactus::room tactus_gateway)
target_sources(bench-feel PRIVATE ${PROJECT_SOURCE_DIR}/tests/support/browser.cpp)
