# A test program is one C file of its own name, linked with the support code and all of the product.
AM_TESTS_ENVIRONMENT = export DIRECTOR_SOURCE_DIR='$(abs_top_srcdir)' \
	DIRECTOR_BUILD_DIR='$(abs_top_builddir)' NM='$(NM)';
LDADD = libsupport.a libctl.a libsim.a libdaemon.a $(ENGINE_LIBS) $(DEPS_LIBS) $(CMOCKA_LIBS)
AM_CPPFLAGS += $(CMOCKA_CFLAGS)

check_LIBRARIES += libsupport.a
libsupport_a_SOURCES = \
	tests/support/check.c \
	tests/support/check.h \
	tests/support/http.c \
	tests/support/http.h \
	tests/support/listener.c \
	tests/support/listener.h \
	tests/support/process.c \
	tests/support/process.h

test_programs =

check_PROGRAMS += $(test_programs)
TESTS += $(test_programs) tests/purity.sh
EXTRA_DIST += tests/purity.sh

include tests/e2e/local.mk
