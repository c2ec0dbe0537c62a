add_python_tests(fish_tank test_*.py)
