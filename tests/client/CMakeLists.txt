tactus_tests(client Tactus::client)
tactus_python_tests(client)
