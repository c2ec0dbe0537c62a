add_python_tests(inkstorm test_*.py)
