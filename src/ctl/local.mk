noinst_LIBRARIES += libctl.a
libctl_a_SOURCES = \
	src/ctl/commands/cmd_check.c \
	src/ctl/commands/cmd_complete.c \
	src/ctl/commands/cmd_config.c \
	src/ctl/commands/cmd_delete.c \
	src/ctl/commands/cmd_export.c \
	src/ctl/commands/cmd_feed.c \
	src/ctl/commands/cmd_init.c \
	src/ctl/commands/cmd_intensity.c \
	src/ctl/commands/cmd_override.c \
	src/ctl/commands/cmd_play.c \
	src/ctl/commands/cmd_reload.c \
	src/ctl/commands/cmd_replay.c \
	src/ctl/commands/cmd_report.c \
	src/ctl/commands/cmd_schema.c \
	src/ctl/commands/cmd_simulate.c \
	src/ctl/commands/cmd_status.c \
	src/ctl/commands/cmd_tune.c \
	src/ctl/commands/cmd_watch.c \
	src/ctl/commands/cmd_why.c \
	src/ctl/commands/commands.c \
	src/ctl/commands/commands.h \
	src/ctl/common/client.c \
	src/ctl/common/client.h \
	src/ctl/common/ctl.c \
	src/ctl/common/ctl.h \
	src/ctl/common/frames_file.c \
	src/ctl/common/frames_file.h \
	src/ctl/common/outfile.c \
	src/ctl/common/outfile.h \
	src/ctl/common/print.c \
	src/ctl/common/print.h \
	src/ctl/common/time_range.c \
	src/ctl/common/time_range.h \
	src/ctl/completion/completions.c \
	src/ctl/completion/completions.h \
	src/ctl/replay/playback.c \
	src/ctl/replay/playback.h \
	src/ctl/replay/playback_show.c \
	src/ctl/replay/playback_show.h \
	src/ctl/replay/playback_source.c \
	src/ctl/replay/playback_source.h \
	src/ctl/report/catalogue.c \
	src/ctl/report/catalogue.h \
	src/ctl/report/causes.c \
	src/ctl/report/causes.h \
	src/ctl/report/csv.c \
	src/ctl/report/csv.h \
	src/ctl/report/moments.c \
	src/ctl/report/moments.h \
	src/ctl/report/play_json.c \
	src/ctl/report/play_json.h \
	src/ctl/report/plays.c \
	src/ctl/report/plays.h \
	src/ctl/report/records.c \
	src/ctl/report/records.h \
	src/ctl/report/report_meshes.c \
	src/ctl/report/report_meshes.h \
	src/ctl/report/report_show.c \
	src/ctl/report/report_show.h \
	src/ctl/report/spreadsheet.c \
	src/ctl/report/spreadsheet.h \
	src/ctl/simulate/callback_listener.c \
	src/ctl/simulate/callback_listener.h \
	src/ctl/simulate/contest.c \
	src/ctl/simulate/contest.h \
	src/ctl/simulate/game_flags.c \
	src/ctl/simulate/game_flags.h \
	src/ctl/simulate/knobs.c \
	src/ctl/simulate/knobs.h \
	src/ctl/simulate/level_exchange.c \
	src/ctl/simulate/level_exchange.h \
	src/ctl/simulate/level_flags.c \
	src/ctl/simulate/level_flags.h \
	src/ctl/simulate/narrate.c \
	src/ctl/simulate/narrate.h \
	src/ctl/simulate/sim_flags.c \
	src/ctl/simulate/sim_flags.h \
	src/ctl/simulate/trial_plan.c \
	src/ctl/simulate/trial_plan.h \
	src/ctl/simulate/trial_show.c \
	src/ctl/simulate/trial_show.h \
	src/ctl/watch/event_stream.c \
	src/ctl/watch/event_stream.h \
	src/ctl/watch/screen.c \
	src/ctl/watch/screen.h \
	src/ctl/watch/watch.h \
	src/ctl/watch/watch_draw.c \
	src/ctl/watch/watch_state.c

bin_PROGRAMS += directorctl
directorctl_SOURCES = src/ctl/main.c
directorctl_LDADD = $(program_resources) libctl.a libsim.a $(SHARED_LIBS) $(DEPS_LIBS)

# bash-completion looks in each of XDG_DATA_DIRS, which are /usr/local/share and /usr/share.
bashcompletiondir = $(datadir)/bash-completion/completions
dist_bashcompletion_DATA = src/ctl/completion/directorctl
