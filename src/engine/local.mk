noinst_LIBRARIES += libengine.a
libengine_a_SOURCES = \
	src/engine/game.c \
	src/engine/game.h \
	src/engine/journal.c \
	src/engine/journal.h \
	src/engine/lineage.c \
	src/engine/lineage.h \
	src/engine/prune.c \
	src/engine/prune.h \
	src/engine/recover.c \
	src/engine/recover.h \
	src/engine/replay.c \
	src/engine/replay.h \
	src/engine/replies.c \
	src/engine/replies.h \
	src/engine/save.c \
	src/engine/save.h \
	src/engine/snapshot.c \
	src/engine/snapshot.h \
	src/engine/store.c \
	src/engine/store.h \
	src/engine/warnings.c \
	src/engine/warnings.h
