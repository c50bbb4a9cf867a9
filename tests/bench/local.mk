# `make bench` runs them all; `make bench BENCH=cpu` runs one. They need Linux and Node.js.
BENCH = cpu worlds memory mesh scale large week preview host

bench_programs = tests/bench/bare_evhttp tests/bench/bench
EXTRA_PROGRAMS += $(bench_programs)
CLEANFILES += $(bench_programs)
EXTRA_DIST += tests/bench/node.d.ts tests/bench/parse_only.js

tests_bench_bare_evhttp_LDADD = $(DEPS_LIBS)
tests_bench_bench_SOURCES = \
	tests/bench/bench.c \
	tests/bench/host.c \
	tests/bench/host.h \
	tests/bench/measurements.c \
	tests/bench/measurements.h \
	tests/bench/load.c \
	tests/bench/load.h \
	tests/bench/mesh.c \
	tests/bench/mesh.h \
	tests/bench/preview.c \
	tests/bench/preview.h \
	tests/bench/scale.c \
	tests/bench/scale.h \
	tests/bench/stall.c \
	tests/bench/stall.h \
	tests/bench/subject.c \
	tests/bench/subject.h \
	tests/bench/worlds.c \
	tests/bench/worlds.h
tests_bench_bench_LDADD = $(fixture_libs)

.PHONY: bench bench-library
bench: directord $(bench_programs)
	@$(AM_TESTS_ENVIRONMENT) tests/bench/bench $(BENCH)

if LIBRARY
EXTRA_PROGRAMS += tests/bench/library
CLEANFILES += tests/bench/library
tests_bench_library_SOURCES = tests/bench/library.c tests/bench/load.c tests/bench/measurements.c \
	tests/bench/subject.c
tests_bench_library_LDADD = $(host_libs)

bench-library: directord tests/bench/library
	@$(AM_TESTS_ENVIRONMENT) tests/bench/library
endif
