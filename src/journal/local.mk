noinst_LIBRARIES += libjournal.a
libjournal_a_SOURCES = \
	src/journal/digest.c \
	src/journal/digest.h \
	src/journal/patch.c \
	src/journal/patch.h \
	src/journal/segment.c \
	src/journal/segment.h \
	src/journal/snapshot.c \
	src/journal/snapshot.h
