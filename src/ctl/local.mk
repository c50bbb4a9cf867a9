noinst_LIBRARIES += libctl.a
libctl_a_SOURCES = \
	src/ctl/bench.c \
	src/ctl/bench.h \
	src/ctl/cast.c \
	src/ctl/cast.h \
	src/ctl/causes.c \
	src/ctl/causes.h \
	src/ctl/client.c \
	src/ctl/client.h \
	src/ctl/cmd_check.c \
	src/ctl/cmd_complete.c \
	src/ctl/cmd_config.c \
	src/ctl/cmd_export.c \
	src/ctl/cmd_feed.c \
	src/ctl/cmd_init.c \
	src/ctl/cmd_intensity.c \
	src/ctl/cmd_override.c \
	src/ctl/cmd_play.c \
	src/ctl/cmd_reload.c \
	src/ctl/cmd_replay.c \
	src/ctl/cmd_report.c \
	src/ctl/cmd_schema.c \
	src/ctl/cmd_simulate.c \
	src/ctl/cmd_status.c \
	src/ctl/cmd_tune.c \
	src/ctl/cmd_watch.c \
	src/ctl/cmd_why.c \
	src/ctl/csv.c \
	src/ctl/csv.h \
	src/ctl/ctl.c \
	src/ctl/ctl.h \
	src/ctl/event_stream.c \
	src/ctl/event_stream.h \
	src/ctl/frames_file.c \
	src/ctl/frames_file.h \
	src/ctl/inbox.c \
	src/ctl/inbox.h \
	src/ctl/moments.c \
	src/ctl/moments.h \
	src/ctl/narrate.c \
	src/ctl/narrate.h \
	src/ctl/offers.c \
	src/ctl/offers.h \
	src/ctl/outfile.c \
	src/ctl/outfile.h \
	src/ctl/plays.c \
	src/ctl/plays.h \
	src/ctl/print.c \
	src/ctl/print.h \
	src/ctl/records.c \
	src/ctl/records.h \
	src/ctl/rerun.c \
	src/ctl/rerun.h \
	src/ctl/rerun_show.c \
	src/ctl/rerun_show.h \
	src/ctl/rerun_source.c \
	src/ctl/rerun_source.h \
	src/ctl/screen.c \
	src/ctl/screen.h \
	src/ctl/span.c \
	src/ctl/span.h \
	src/ctl/watch.h \
	src/ctl/watch_draw.c \
	src/ctl/watch_state.c

bin_PROGRAMS += directorctl
directorctl_SOURCES = src/ctl/main.c
directorctl_LDADD = libctl.a libsim.a $(ENGINE_LIBS) $(DEPS_LIBS)

# bash-completion looks in each of XDG_DATA_DIRS, which are /usr/local/share and /usr/share.
bashcompletiondir = $(datadir)/bash-completion/completions
dist_bashcompletion_DATA = src/ctl/completion/directorctl
