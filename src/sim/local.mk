noinst_LIBRARIES += libsim.a
libsim_a_SOURCES = \
	src/sim/baseline.c \
	src/sim/baseline.h \
	src/sim/figures.c \
	src/sim/figures.h \
	src/sim/landmarks.c \
	src/sim/landmarks.h \
	src/sim/npc.c \
	src/sim/obey.c \
	src/sim/player.c \
	src/sim/rival.c \
	src/sim/search.c \
	src/sim/search.h \
	src/sim/sim.c \
	src/sim/sim.h \
	src/sim/trial.c \
	src/sim/trial.h \
	src/sim/trip.c \
	src/sim/wire.c \
	src/sim/wire.h

nodist_libsim_a_SOURCES = generated/figures.c
CLEANFILES += generated/figures.c
EXTRA_DIST += src/sim/demo.sh

generated/figures.c: config/game.json src/codec/embed.sh
	$(AM_V_GEN)$(MKDIR_P) generated && \
	(cd $(srcdir) && $(SHELL) src/codec/embed.sh embedded_figures config/game.json) >$@.new && \
	mv $@.new $@
