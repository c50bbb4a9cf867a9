noinst_LIBRARIES += libengine.a
libengine_a_SOURCES = \
	src/engine/game.c \
	src/engine/game.h \
	src/engine/replies.c \
	src/engine/replies.h \
	src/engine/save.c \
	src/engine/save.h \
	src/engine/store.c \
	src/engine/store.h \
	src/engine/warnings.c \
	src/engine/warnings.h
