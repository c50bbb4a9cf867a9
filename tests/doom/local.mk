# `make bench-doom` prints the table; DOOM='--maps 7 --trace' passes options to bench.py.
# The engine is under the GPL. It is fetched into the build folder, and only tests/doom/play, which
# is neither built by default nor installed, links it.
doom_engine = doom-engine/libdoom.a

$(doom_engine): tests/doom/engine.sh
	$(AM_V_GEN)CC='$(CC)' $(srcdir)/tests/doom/engine.sh build doom-engine

EXTRA_PROGRAMS += tests/doom/play
CLEANFILES += tests/doom/play
EXTRA_DIST += docs/doom.md tests/doom/bench.py tests/doom/director.json tests/doom/engine.sh \
	tests/doom/short_games.py

tests_doom_play_SOURCES = \
	tests/doom/engine/bodies.c \
	tests/doom/engine/doom.h \
	tests/doom/engine/engine.h \
	tests/doom/engine/level.c \
	tests/doom/engine/platform.c \
	tests/doom/engine/player.c \
	tests/doom/game/bot.c \
	tests/doom/game/bot.h \
	tests/doom/game/game.c \
	tests/doom/game/game.h \
	tests/doom/game/grid.c \
	tests/doom/game/grid.h \
	tests/doom/game/monsters.c \
	tests/doom/game/points.c \
	tests/doom/game/walks.c \
	tests/doom/integration/client.c \
	tests/doom/integration/client.h \
	tests/doom/integration/link.c \
	tests/doom/integration/link.h \
	tests/doom/integration/obey.c \
	tests/doom/integration/obey.h \
	tests/doom/integration/report.c \
	tests/doom/integration/report.h \
	tests/doom/options.c \
	tests/doom/options.h \
	tests/doom/play.c \
	tests/doom/referee.c \
	tests/doom/referee.h \
	tests/doom/timer.c \
	tests/doom/timer.h
tests_doom_play_CPPFLAGS = $(AM_CPPFLAGS) -isystem doom-engine -isystem doom-engine/source/src \
	-isystem doom-engine/source/src/doom
tests_doom_play_LDFLAGS = -Wl,--gc-sections -Wl,--wrap=P_DamageMobj
tests_doom_play_LDADD = $(doom_engine) $(SHARED_LIBS) $(DEPS_LIBS)
$(tests_doom_play_OBJECTS): $(doom_engine)

distclean-local:
	rm -rf doom-engine

.PHONY: bench-doom
bench-doom: directord tests/doom/play
	@$(srcdir)/tests/doom/bench.py $(DOOM)
