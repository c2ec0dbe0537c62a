add_python_tests(tumble test_*.py)
