tactus_python_tests(tools)
