# Tests that what a release stored, and the configs written for it, go on working.
stored_tests = tests/stored/test_aliases tests/stored/test_names tests/stored/test_release
stored_names = tests/stored/names.c tests/stored/names.h
tests_stored_test_names_SOURCES = tests/stored/test_names.c $(stored_names)
tests_stored_test_release_SOURCES = tests/stored/test_release.c $(stored_names)
tests_stored_test_release_LDADD = $(fixture_libs)

check_PROGRAMS += $(stored_tests)
TESTS += $(stored_tests)
EXTRA_DIST += tests/stored/fields.txt tests/stored/keys.txt

.PHONY: update-names
update-names: tests/stored/test_names$(EXEEXT)
	$(AM_TESTS_ENVIRONMENT) tests/stored/test_names$(EXEEXT) --update
