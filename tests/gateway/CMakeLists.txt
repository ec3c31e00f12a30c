tactus_tests(gateway tactus_gateway)
target_sources(gateway_tests PRIVATE ../support/browser.cpp)
