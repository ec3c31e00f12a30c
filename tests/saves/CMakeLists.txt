tactus_python_tests(saves)
