tactus_tests(record Tactus::record)
