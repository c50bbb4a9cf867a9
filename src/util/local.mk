noinst_LIBRARIES += libutil.a
libutil_a_SOURCES = \
	src/util/binary.h \
	src/util/bytes.h \
	src/util/embedded.h \
	src/util/sha256.c \
	src/util/sha256.h \
	src/util/utf8.c \
	src/util/utf8.h

EXTRA_DIST += src/util/embed.sh
