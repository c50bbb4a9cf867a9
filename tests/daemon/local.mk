# Tests, fuzzers and benchmarks of the daemon in service.
check_LIBRARIES += libfixture.a
libfixture_a_SOURCES = \
	tests/daemon/load_game.c \
	tests/daemon/load_game.h \
	tests/daemon/flood_game.c \
	tests/daemon/flood_game.h \
	tests/daemon/differential.c \
	tests/daemon/differential.h \
	tests/daemon/town.c \
	tests/daemon/town.h \
	tests/daemon/forge.c \
	tests/daemon/forge.h \
	tests/daemon/daemon_fixture.c \
	tests/daemon/daemon_fixture.h
fixture_libs = libfixture.a $(LDADD)

daemon_tests = \
	tests/daemon/test_access \
	tests/daemon/test_deletion \
	tests/daemon/test_deploy \
	tests/daemon/test_journal \
	tests/daemon/test_large_worlds \
	tests/daemon/test_limits \
	tests/daemon/test_loading \
	tests/daemon/test_meshes \
	tests/daemon/test_reader \
	tests/daemon/test_recovery \
	tests/daemon/test_redo \
	tests/daemon/test_service \
	tests/daemon/test_storage \
	tests/daemon/test_upgrade \
	tests/daemon/test_world_folders
tests_daemon_test_access_LDADD = $(fixture_libs)
tests_daemon_test_deletion_LDADD = $(fixture_libs)
tests_daemon_test_deploy_LDADD = $(fixture_libs)
tests_daemon_test_journal_LDADD = $(fixture_libs)
tests_daemon_test_large_worlds_LDADD = $(fixture_libs)
tests_daemon_test_limits_LDADD = $(fixture_libs)
tests_daemon_test_loading_LDADD = $(fixture_libs)
tests_daemon_test_meshes_LDADD = $(fixture_libs)
tests_daemon_test_reader_LDADD = $(fixture_libs)
tests_daemon_test_recovery_LDADD = $(fixture_libs)
tests_daemon_test_redo_LDADD = $(fixture_libs)
tests_daemon_test_service_LDADD = $(fixture_libs)
tests_daemon_test_storage_LDADD = $(fixture_libs)
tests_daemon_test_upgrade_LDADD = $(play_libs)
tests_daemon_test_world_folders_LDADD = $(fixture_libs)

check_PROGRAMS += $(daemon_tests) tests/daemon/directord_with_test_names
TESTS += $(daemon_tests)
tests_daemon_directord_with_test_names_SOURCES = src/daemon/main.c tests/daemon/fake_resolver.c
tests_daemon_directord_with_test_names_LDADD = $(directord_LDADD)

deploydir = $(pkgdatadir)/deploy
dist_deploy_DATA = \
	config/deploy/directord.service \
	config/deploy/haproxy.cfg \
	config/deploy/sidecar.yaml

EXTRA_DIST += docs/benchmarks.md docs/operation.md tests/fixtures
EXTRA_PROGRAMS =

include tests/bench/local.mk
include tests/fuzz/local.mk
