check_LIBRARIES += libplay.a
libplay_a_SOURCES = tests/telemetry/scripted_play.c tests/telemetry/scripted_play.h
play_libs = libplay.a $(fixture_libs)

telemetry_tests = \
	tests/ctl/test_guide \
	tests/e2e/test_stream \
	tests/e2e/test_webhook \
	tests/telemetry/test_blame \
	tests/telemetry/test_export \
	tests/telemetry/test_records \
	tests/telemetry/test_replay \
	tests/telemetry/test_report \
	tests/telemetry/test_whole
tests_ctl_test_guide_LDADD = $(fixture_libs)
tests_e2e_test_stream_LDADD = $(play_libs)
tests_e2e_test_webhook_LDADD = $(play_libs)
tests_telemetry_test_blame_LDADD = $(play_libs)
tests_telemetry_test_export_LDADD = $(play_libs)
tests_telemetry_test_records_LDADD = $(play_libs)
tests_telemetry_test_replay_LDADD = $(play_libs)
tests_telemetry_test_report_LDADD = $(play_libs)
tests_telemetry_test_whole_LDADD = $(play_libs)

check_PROGRAMS += $(telemetry_tests)
TESTS += $(telemetry_tests)
EXTRA_DIST += docs/tuning.md tests/telemetry/spreadsheet.py
