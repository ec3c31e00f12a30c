tactus_tests(sim Tactus::content)
