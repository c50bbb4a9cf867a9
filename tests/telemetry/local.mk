check_LIBRARIES += libstory.a
libstory_a_SOURCES = tests/telemetry/story.c tests/telemetry/story.h
story_libs = libstory.a $(rig_libs)

telemetry_tests = \
	tests/ctl/test_guide \
	tests/e2e/test_stream \
	tests/e2e/test_webhook \
	tests/telemetry/test_export \
	tests/telemetry/test_records \
	tests/telemetry/test_replay \
	tests/telemetry/test_report
tests_ctl_test_guide_LDADD = $(rig_libs)
tests_e2e_test_stream_LDADD = $(story_libs)
tests_e2e_test_webhook_LDADD = $(story_libs)
tests_telemetry_test_export_LDADD = $(story_libs)
tests_telemetry_test_records_LDADD = $(story_libs)
tests_telemetry_test_replay_LDADD = $(story_libs)
tests_telemetry_test_report_LDADD = $(story_libs)

check_PROGRAMS += $(telemetry_tests)
TESTS += $(telemetry_tests)
EXTRA_DIST += docs/tuning.md
