noinst_LIBRARIES += libdaemon.a
libdaemon_a_SOURCES = \
	src/daemon/backlog.c \
	src/daemon/backlog.h \
	src/daemon/clock.h \
	src/daemon/connections.c \
	src/daemon/connections.h \
	src/daemon/daemon.h \
	src/daemon/evhttp_gaps.c \
	src/daemon/evhttp_gaps.h \
	src/daemon/guard.c \
	src/daemon/guard.h \
	src/daemon/linger.c \
	src/daemon/linger.h \
	src/daemon/log.c \
	src/daemon/log.h \
	src/daemon/metrics.c \
	src/daemon/metrics.h \
	src/daemon/push.c \
	src/daemon/push.h \
	src/daemon/recorder.c \
	src/daemon/recorder.h \
	src/daemon/reload.c \
	src/daemon/route_game.c \
	src/daemon/route_inspect.c \
	src/daemon/route_page.c \
	src/daemon/routes.c \
	src/daemon/routes.h \
	src/daemon/scribe.c \
	src/daemon/scribe.h \
	src/daemon/server.c \
	src/daemon/server.h \
	src/daemon/streams.c \
	src/daemon/streams.h \
	src/daemon/syncer.c \
	src/daemon/syncer.h \
	src/daemon/telemetry.c \
	src/daemon/telemetry.h \
	src/daemon/tokens.c \
	src/daemon/tokens.h \
	src/daemon/transfers.c \
	src/daemon/transfers.h \
	src/daemon/troubles.c \
	src/daemon/troubles.h \
	src/daemon/upkeep.c \
	src/daemon/upkeep.h \
	src/daemon/watcher.c \
	src/daemon/watcher.h \
	src/daemon/webhook.c \
	src/daemon/webhook.h \
	src/daemon/worker.c \
	src/daemon/worker.h \
	src/daemon/worlds.c \
	src/daemon/worlds.h

bin_PROGRAMS += directord
directord_SOURCES = src/daemon/main.c
directord_LDADD = libdaemon.a $(ENGINE_LIBS) $(DEPS_LIBS)
