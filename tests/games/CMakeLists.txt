tactus_python_tests(games)
