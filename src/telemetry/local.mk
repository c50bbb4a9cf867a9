noinst_LIBRARIES += libtelemetry.a
libtelemetry_a_SOURCES = \
	src/telemetry/blows.c \
	src/telemetry/blows.h \
	src/telemetry/collector.c \
	src/telemetry/collector.h \
	src/telemetry/fidelity.c \
	src/telemetry/fidelity.h \
	src/telemetry/fight.c \
	src/telemetry/fight.h \
	src/telemetry/fights.c \
	src/telemetry/fights.h \
	src/telemetry/heights.c \
	src/telemetry/heights.h \
	src/telemetry/marks.c \
	src/telemetry/marks.h \
	src/telemetry/samples.c \
	src/telemetry/samples.h \
	src/telemetry/score.c \
	src/telemetry/score.h \
	src/telemetry/setup_record.c \
	src/telemetry/setup_record.h \
	src/telemetry/sink.c \
	src/telemetry/sink.h \
	src/telemetry/supplies.c \
	src/telemetry/supplies.h
