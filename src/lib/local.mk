noinst_LIBRARIES += libsession.a
libsession_a_SOURCES = \
	src/lib/migrate.c \
	src/lib/migrate.h \
	src/lib/release.h \
	src/lib/replies.c \
	src/lib/replies.h \
	src/lib/save.c \
	src/lib/save.h \
	src/lib/session.c \
	src/lib/session.h \
	src/lib/state_dump.c \
	src/lib/state_dump.h \
	src/lib/state_json.c \
	src/lib/state_json.h \
	src/lib/warnings.c \
	src/lib/warnings.h
