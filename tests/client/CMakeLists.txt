tactus_tests(client Tactus::client tactus_service)
tactus_python_tests(client)
