# These skip unless they are told where the packages are, as .ci/steps does.
packaging_tests = tests/packaging/deb.sh tests/packaging/windows.sh
TESTS += $(packaging_tests)
EXTRA_DIST += $(packaging_tests) tests/packaging/windows_test.py
