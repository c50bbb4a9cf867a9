noinst_LIBRARIES += libctl.a
libctl_a_SOURCES = \
	src/ctl/bench.c \
	src/ctl/bench.h \
	src/ctl/cast.c \
	src/ctl/cast.h \
	src/ctl/client.c \
	src/ctl/client.h \
	src/ctl/cmd_check.c \
	src/ctl/cmd_config.c \
	src/ctl/cmd_feed.c \
	src/ctl/cmd_intensity.c \
	src/ctl/cmd_override.c \
	src/ctl/cmd_play.c \
	src/ctl/cmd_reload.c \
	src/ctl/cmd_simulate.c \
	src/ctl/cmd_status.c \
	src/ctl/cmd_tune.c \
	src/ctl/cmd_watch.c \
	src/ctl/cmd_why.c \
	src/ctl/ctl.c \
	src/ctl/ctl.h \
	src/ctl/inbox.c \
	src/ctl/inbox.h \
	src/ctl/narrate.c \
	src/ctl/narrate.h \
	src/ctl/print.c \
	src/ctl/print.h

bin_PROGRAMS += directorctl
directorctl_SOURCES = src/ctl/main.c
directorctl_LDADD = libctl.a libsim.a $(ENGINE_LIBS) $(DEPS_LIBS)
