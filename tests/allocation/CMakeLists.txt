# A program of its own, because it replaces operator new.
tactus_tests(allocation Tactus::content)
