tactus_tests(server tactus_service)
tactus_python_tests(server)
