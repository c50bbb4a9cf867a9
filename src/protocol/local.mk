noinst_LIBRARIES += libprotocol.a
libprotocol_a_SOURCES = \
	src/protocol/frame_entities.c \
	src/protocol/frame_events.c \
	src/protocol/frame_parts.h \
	src/protocol/frame_read.c \
	src/protocol/frame_read.h \
	src/protocol/map_read.c \
	src/protocol/map_read.h \
	src/protocol/request_read.c \
	src/protocol/request_read.h \
	src/protocol/story_json.c \
	src/protocol/story_json.h \
	src/protocol/world_write.c \
	src/protocol/world_write.h
