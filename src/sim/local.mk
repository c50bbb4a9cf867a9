noinst_LIBRARIES += libsim.a
libsim_a_SOURCES = \
	src/sim/arrivals.c \
	src/sim/arrivals.h \
	src/sim/baseline.c \
	src/sim/baseline.h \
	src/sim/baseline_run.c \
	src/sim/chronicle.c \
	src/sim/chronicle.h \
	src/sim/commands.c \
	src/sim/encounters.c \
	src/sim/encounters.h \
	src/sim/feud.c \
	src/sim/fight_list.c \
	src/sim/fight_list.h \
	src/sim/game_params.c \
	src/sim/game_params.h \
	src/sim/games.c \
	src/sim/games.h \
	src/sim/items.c \
	src/sim/items.h \
	src/sim/landmarks.c \
	src/sim/landmarks.h \
	src/sim/level/level.c \
	src/sim/level/level.h \
	src/sim/level/route.c \
	src/sim/level/route.h \
	src/sim/level/town.c \
	src/sim/level/town.h \
	src/sim/npc.c \
	src/sim/player.c \
	src/sim/preview.c \
	src/sim/preview.h \
	src/sim/search.c \
	src/sim/search.h \
	src/sim/sim.c \
	src/sim/sim.h \
	src/sim/trial.c \
	src/sim/trial.h \
	src/sim/trip.c \
	src/sim/values.c \
	src/sim/values.h \
	src/sim/walls.c \
	src/sim/walls.h \
	src/sim/wire.c \
	src/sim/wire.h

nodist_libsim_a_SOURCES = generated/games.c
CLEANFILES += generated/games.c
EXTRA_DIST += src/sim/demo.sh

generated/games.c: config/game.json $(dist_games_DATA) src/util/embed.sh
	$(AM_V_GEN)$(MKDIR_P) generated && \
	(cd $(srcdir) && $(SHELL) src/util/embed.sh embedded_games config/game.json $(dist_games_DATA)) \
	>$@.new && \
	mv $@.new $@
