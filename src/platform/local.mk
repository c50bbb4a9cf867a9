noinst_LIBRARIES += libplatform.a
libplatform_a_SOURCES = \
	src/platform/aborts.c \
	src/platform/aborts.h \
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

if WINDOWS
libplatform_a_SOURCES += \
	src/platform/windows/errors.c \
	src/platform/windows/errors.h \
	src/platform/windows/file.c \
	src/platform/windows/folder.c \
	src/platform/windows/include/stdio.h \
	src/platform/windows/include/string.h \
	src/platform/windows/include/winsock2.h \
	src/platform/windows/signals.c \
	src/platform/windows/system.c \
	src/platform/windows/terminal.c \
	src/platform/windows/worker.c
# The layers before this one need it too.
libutil_a_SOURCES += src/platform/windows/libc.c
AM_CPPFLAGS += -isystem $(top_srcdir)/src/platform/windows/include -DWIN32_LEAN_AND_MEAN -DNOGDI \
	-D_WIN32_WINNT=0x0A00 -D_POSIX_THREAD_SAFE_FUNCTIONS -D__USE_MINGW_ANSI_STDIO=1
# windows.h would read every vector intrinsic, which takes three quarters of its time.
AM_CPPFLAGS += -D_X86INTRIN_H_INCLUDED
# Its isnan and isfinite set this off.
AM_CFLAGS += -Wno-float-conversion
# The stack is as large as on Linux.
AM_LDFLAGS = -Wl,--stack,8388608
program_resources = generated/manifest.o
generated/manifest.o: src/platform/windows/programs.manifest
	$(AM_V_GEN)$(MKDIR_P) generated && \
	echo '1 24 "$(srcdir)/src/platform/windows/programs.manifest"' | $(WINDRES) -o $@
CLEANFILES += generated/manifest.o
else
libplatform_a_SOURCES += \
	src/platform/posix/file.c \
	src/platform/posix/folder.c \
	src/platform/posix/signals.c \
	src/platform/posix/system.c \
	src/platform/posix/terminal.c \
	src/platform/posix/worker.c
endif
EXTRA_DIST += src/platform/windows/programs.manifest
