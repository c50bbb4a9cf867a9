# libFuzzer needs clang, so these are built only on request, by run.sh.
fuzz_programs = \
	tests/fuzz/fuzz_config \
	tests/fuzz/fuzz_frame \
	tests/fuzz/fuzz_journal \
	tests/fuzz/fuzz_mesh \
	tests/fuzz/fuzz_save \
	tests/fuzz/fuzz_story \
	tests/fuzz/fuzz_telemetry \
	tests/fuzz/make_seeds
EXTRA_PROGRAMS += $(fuzz_programs)
CLEANFILES += $(fuzz_programs)
EXTRA_DIST += tests/fuzz/run.sh tests/fuzz/seeds/play.jsonl tests/fuzz/seeds/quirks.jsonl \
	tests/fuzz/seeds/mesh.json tests/fuzz/seeds/mesh.obj tests/fuzz/seeds/telemetry.txt

fuzz_sources = tests/fuzz/fuzz.c tests/fuzz/fuzz.h
fuzz_libs = $(SHARED_LIBS) $(DEPS_LIBS)

tests_fuzz_fuzz_config_SOURCES = tests/fuzz/fuzz_config.c $(fuzz_sources)
tests_fuzz_fuzz_config_LDADD = $(fuzz_libs)
tests_fuzz_fuzz_config_LDFLAGS = -fsanitize=fuzzer
tests_fuzz_fuzz_frame_SOURCES = tests/fuzz/fuzz_frame.c tests/daemon/differential.c $(fuzz_sources)
tests_fuzz_fuzz_frame_LDADD = $(fuzz_libs)
tests_fuzz_fuzz_frame_LDFLAGS = -fsanitize=fuzzer
tests_fuzz_fuzz_journal_SOURCES = tests/fuzz/fuzz_journal.c $(fuzz_sources)
tests_fuzz_fuzz_journal_LDADD = $(fuzz_libs)
tests_fuzz_fuzz_journal_LDFLAGS = -fsanitize=fuzzer
tests_fuzz_fuzz_mesh_SOURCES = tests/fuzz/fuzz_mesh.c $(fuzz_sources)
tests_fuzz_fuzz_mesh_LDADD = $(fuzz_libs)
tests_fuzz_fuzz_mesh_LDFLAGS = -fsanitize=fuzzer
tests_fuzz_fuzz_save_SOURCES = tests/fuzz/fuzz_save.c $(fuzz_sources)
tests_fuzz_fuzz_save_LDADD = $(fuzz_libs)
tests_fuzz_fuzz_save_LDFLAGS = -fsanitize=fuzzer
tests_fuzz_fuzz_story_SOURCES = tests/fuzz/fuzz_story.c $(fuzz_sources)
tests_fuzz_fuzz_story_LDADD = $(fuzz_libs)
tests_fuzz_fuzz_story_LDFLAGS = -fsanitize=fuzzer
tests_fuzz_fuzz_telemetry_SOURCES = tests/fuzz/fuzz_telemetry.c $(fuzz_sources)
tests_fuzz_fuzz_telemetry_LDADD = libctl.a libsim.a $(fuzz_libs)
tests_fuzz_fuzz_telemetry_LDFLAGS = -fsanitize=fuzzer
tests_fuzz_make_seeds_SOURCES = tests/fuzz/make_seeds.c $(fuzz_sources)
tests_fuzz_make_seeds_LDADD = $(fuzz_libs)

.PHONY: fuzzers
fuzzers: $(fuzz_programs)
