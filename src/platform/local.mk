noinst_LIBRARIES += libplatform.a
libplatform_a_SOURCES = \
	src/platform/arguments.h \
	src/platform/clock.c \
	src/platform/clock.h \
	src/platform/file.c \
	src/platform/file.h \
	src/platform/file_version.c \
	src/platform/file_version.h \
	src/platform/folder.c \
	src/platform/folder.h \
	src/platform/log.c \
	src/platform/log.h \
	src/platform/net.c \
	src/platform/net.h \
	src/platform/path.h \
	src/platform/signals.h \
	src/platform/system.h \
	src/platform/terminal.h \
	src/platform/worker.c \
	src/platform/worker.h

libplatform_a_SOURCES += \
	src/platform/posix/file.c \
	src/platform/posix/folder.c \
	src/platform/posix/signals.c \
	src/platform/posix/system.c \
	src/platform/posix/terminal.c \
	src/platform/posix/worker.c
