tactus_tests(server Tactus::room Tactus::record)
tactus_python_tests(server)
