e2e_programs = \
	tests/e2e/test_push \
	tests/e2e/test_reload \
	tests/e2e/test_routes \
	tests/e2e/test_story_routes

check_PROGRAMS += $(e2e_programs)
TESTS += $(e2e_programs)
