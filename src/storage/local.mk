noinst_LIBRARIES += libstorage.a
libstorage_a_SOURCES = \
	src/storage/awake.c \
	src/storage/awake.h \
	src/storage/backlog.c \
	src/storage/backlog.h \
	src/storage/journal.c \
	src/storage/journal.h \
	src/storage/lineage.c \
	src/storage/lineage.h \
	src/storage/mesh_files.c \
	src/storage/mesh_files.h \
	src/storage/prune.c \
	src/storage/prune.h \
	src/storage/reconcile.c \
	src/storage/reconcile.h \
	src/storage/recorder.c \
	src/storage/recorder.h \
	src/storage/recover.c \
	src/storage/recover.h \
	src/storage/redo.c \
	src/storage/redo.h \
	src/storage/replay.c \
	src/storage/replay.h \
	src/storage/retelling.c \
	src/storage/retelling.h \
	src/storage/store.c \
	src/storage/store.h \
	src/storage/syncer.c \
	src/storage/syncer.h \
	src/storage/telemetry_files.c \
	src/storage/telemetry_files.h \
	src/storage/telemetry_history.c \
	src/storage/telemetry_history.h \
	src/storage/telemetry_writer.c \
	src/storage/telemetry_writer.h \
	src/storage/world_folder.c \
	src/storage/world_folder.h
