noinst_LIBRARIES += libplatform.a
libplatform_a_SOURCES = \
	src/platform/clock.h \
	src/platform/file.c \
	src/platform/file.h \
	src/platform/file_version.c \
	src/platform/file_version.h \
	src/platform/folder.c \
	src/platform/folder.h \
	src/platform/log.c \
	src/platform/log.h \
	src/platform/worker.c \
	src/platform/worker.h
