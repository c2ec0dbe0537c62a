add_python_tests(pico8 test_*.py)
