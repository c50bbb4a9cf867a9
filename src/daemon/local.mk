noinst_LIBRARIES += libdaemon.a
libdaemon_a_SOURCES = \
	src/daemon/host/alerts.c \
	src/daemon/host/alerts.h \
	src/daemon/host/daemon.h \
	src/daemon/host/deletion.c \
	src/daemon/host/deletion.h \
	src/daemon/host/expiry.c \
	src/daemon/host/expiry.h \
	src/daemon/host/jobs.c \
	src/daemon/host/jobs.h \
	src/daemon/host/lines.c \
	src/daemon/host/lines.h \
	src/daemon/host/loading.c \
	src/daemon/host/loading.h \
	src/daemon/host/metrics.c \
	src/daemon/host/metrics.h \
	src/daemon/host/reload.c \
	src/daemon/host/resumption.c \
	src/daemon/host/resumption.h \
	src/daemon/host/streams.c \
	src/daemon/host/streams.h \
	src/daemon/host/telemetry.c \
	src/daemon/host/telemetry.h \
	src/daemon/host/timers.c \
	src/daemon/host/timers.h \
	src/daemon/host/watcher.c \
	src/daemon/host/watcher.h \
	src/daemon/host/worlds.c \
	src/daemon/host/worlds.h \
	src/daemon/http/connections.c \
	src/daemon/http/connections.h \
	src/daemon/http/evhttp_gaps.c \
	src/daemon/http/evhttp_gaps.h \
	src/daemon/http/lingering_close.c \
	src/daemon/http/lingering_close.h \
	src/daemon/http/reply.c \
	src/daemon/http/reply.h \
	src/daemon/http/tokens.c \
	src/daemon/http/tokens.h \
	src/daemon/output/push.c \
	src/daemon/output/push.h \
	src/daemon/output/transfers.c \
	src/daemon/output/transfers.h \
	src/daemon/output/webhook.c \
	src/daemon/output/webhook.h \
	src/daemon/routes/guard.c \
	src/daemon/routes/guard.h \
	src/daemon/routes/preparation.c \
	src/daemon/routes/preparation.h \
	src/daemon/routes/route_delete.c \
	src/daemon/routes/route_game.c \
	src/daemon/routes/route_history.c \
	src/daemon/routes/route_inspect.c \
	src/daemon/routes/route_page.c \
	src/daemon/routes/route_story.c \
	src/daemon/routes/routes.c \
	src/daemon/routes/routes.h \
	src/daemon/routes/server.c \
	src/daemon/routes/server.h

bin_PROGRAMS += directord
directord_SOURCES = src/daemon/main.c
directord_LDADD = $(program_resources) libdaemon.a libsim.a $(SHARED_LIBS) $(DEPS_LIBS)
