noinst_LIBRARIES += libcodec.a
libcodec_a_SOURCES = \
	src/codec/aliases.c \
	src/codec/aliases.h \
	src/codec/changes.c \
	src/codec/changes.h \
	src/codec/config.c \
	src/codec/config.h \
	src/codec/embedded.h \
	src/codec/fault.c \
	src/codec/fault.h \
	src/codec/fields.c \
	src/codec/fields.h \
	src/codec/fill.c \
	src/codec/fill.h \
	src/codec/fill_value.c \
	src/codec/fill_value.h \
	src/codec/frame_entities.c \
	src/codec/frame_events.c \
	src/codec/frame_parts.h \
	src/codec/frame_read.c \
	src/codec/frame_read.h \
	src/codec/json_dump.c \
	src/codec/json_dump.h \
	src/codec/json_out.c \
	src/codec/json_out.h \
	src/codec/json_schema.c \
	src/codec/json_schema.h \
	src/codec/key_path.c \
	src/codec/key_path.h \
	src/codec/map_read.c \
	src/codec/map_read.h \
	src/codec/origins.c \
	src/codec/origins.h \
	src/codec/outline.c \
	src/codec/outline.h \
	src/codec/pack.c \
	src/codec/pack.h \
	src/codec/problems.c \
	src/codec/problems.h \
	src/codec/reader.c \
	src/codec/reader.h \
	src/codec/request_read.c \
	src/codec/request_read.h \
	src/codec/service.c \
	src/codec/service.h \
	src/codec/slips.c \
	src/codec/slips.h \
	src/codec/source.c \
	src/codec/source.h \
	src/codec/stamp.c \
	src/codec/stamp.h \
	src/codec/state.c \
	src/codec/state.h \
	src/codec/utf8.c \
	src/codec/utf8.h \
	src/codec/world_write.c \
	src/codec/world_write.h

nodist_libcodec_a_SOURCES = generated/presets.c
CLEANFILES += generated/presets.c
EXTRA_DIST += src/codec/embed.sh

generated/presets.c: $(dist_presets_DATA) src/codec/embed.sh
	$(AM_V_GEN)$(MKDIR_P) generated && \
	(cd $(srcdir) && $(SHELL) src/codec/embed.sh embedded_presets $(dist_presets_DATA)) >$@.new && \
	mv $@.new $@
