# Tests of libdirector. They link the library as a host does, beside the daemon's code and jansson.
embed_scripts = tests/embed/installed.sh tests/embed/symbols.sh
EXTRA_DIST += $(embed_scripts)

if LIBRARY
check_LIBRARIES += libhost.a
libhost_a_SOURCES = \
	tests/embed/host.c \
	tests/embed/host.h \
	tests/embed/random_frames.c \
	tests/embed/random_frames.h
host_libs = libhost.a libdirector.a $(fixture_libs)

embed_tests = \
	tests/embed/test_hosting \
	tests/embed/test_no_memory \
	tests/embed/test_same_decisions
tests_embed_test_hosting_LDADD = $(host_libs)
tests_embed_test_no_memory_LDADD = $(host_libs)
tests_embed_test_same_decisions_LDADD = $(host_libs)

check_PROGRAMS += $(embed_tests)
TESTS += $(embed_tests) $(embed_scripts)
AM_TESTS_ENVIRONMENT += export HOST_CC='$(CC) $(SANITIZER_CFLAGS)';
endif
