tactus_tests(os Tactus::os)
