# A test program is one C file of its own name, linked with the support code and all of the product.
AM_TESTS_ENVIRONMENT = export DIRECTOR_SOURCE_DIR='$(abs_top_srcdir)' \
	DIRECTOR_BUILD_DIR='$(abs_top_builddir)' NM='$(NM)';
LDADD = libsupport.a libctl.a libdaemon.a libsim.a $(SHARED_LIBS) $(DEPS_LIBS) $(CMOCKA_LIBS)
AM_CPPFLAGS += $(CMOCKA_CFLAGS)

check_LIBRARIES += libsupport.a
libsupport_a_SOURCES = \
	tests/support/audit.c \
	tests/support/check.c \
	tests/support/check.h \
	tests/support/duel.c \
	tests/support/duel.h \
	tests/support/edit.c \
	tests/support/edit.h \
	tests/support/http.c \
	tests/support/http.h \
	tests/support/level.c \
	tests/support/level.h \
	tests/support/listener.c \
	tests/support/listener.h \
	tests/support/process.c \
	tests/support/process.h \
	tests/support/scenario.c \
	tests/support/scenario.h \
	tests/support/scenario_items.c \
	tests/support/scenario_queries.c

test_programs = \
	tests/ctl/test_authoring \
	tests/ctl/test_commands \
	tests/ctl/test_manual \
	tests/ctl/test_presets \
	tests/ctl/test_simulate \
	tests/scenario/supply/test_items \
	tests/scenario/supply/test_supply \
	tests/scenario/supply/test_supply_places \
	tests/scenario/test_ambient \
	tests/scenario/test_budget \
	tests/scenario/test_cookbook \
	tests/scenario/test_crowds \
	tests/scenario/test_factions \
	tests/scenario/test_encounters \
	tests/scenario/test_flashpoint \
	tests/scenario/test_flight \
	tests/scenario/test_game_words \
	tests/scenario/test_keys_act \
	tests/scenario/test_learning \
	tests/scenario/test_levels \
	tests/scenario/test_map \
	tests/scenario/test_meters \
	tests/scenario/test_notoriety \
	tests/scenario/test_placement \
	tests/scenario/test_random_games \
	tests/scenario/test_recordings \
	tests/scenario/test_scripts \
	tests/scenario/test_set_pieces \
	tests/scenario/test_story \
	tests/scenario/test_time \
	tests/scenario/test_tracks \
	tests/scenario/test_tuning \
	tests/scenario/test_wounds \
	tests/unit/test_config \
	tests/unit/test_fidelity \
	tests/unit/test_frames \
	tests/unit/test_index \
	tests/unit/test_mesh_files \
	tests/unit/test_mesh \
	tests/unit/test_score \
	tests/unit/test_sim_factions \
	tests/unit/test_sim \
	tests/unit/test_text_edit \
	tests/unit/test_walks \
	tests/unit/test_walls

check_PROGRAMS += $(test_programs)
TESTS += $(test_programs) tests/layers.sh tests/platform.sh tests/purity.sh
EXTRA_DIST += tests/layers.sh tests/platform.sh tests/purity.sh tests/symbols.sh

ctl_scripts = tests/ctl/completion.sh tests/ctl/schema.sh tests/ctl/watch.sh
TESTS += $(ctl_scripts)
EXTRA_DIST += $(ctl_scripts) \
	tests/ctl/completion_test.py \
	tests/ctl/schema_test.py \
	tests/ctl/terminal.py \
	tests/ctl/watch_test.py

EXTRA_DIST += tests/scenario/supply/supply_game.h

include tests/e2e/local.mk

EXTRA_DIST += tests/ctl/bench_simulate.sh
.PHONY: bench-simulate
bench-simulate: directorctl$(EXEEXT)
	$(srcdir)/tests/ctl/bench_simulate.sh ./directorctl
