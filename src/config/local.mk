noinst_LIBRARIES += libconfig.a
libconfig_a_SOURCES = \
	src/config/aliases.c \
	src/config/aliases.h \
	src/config/bind.c \
	src/config/bind.h \
	src/config/bind_value.c \
	src/config/bind_value.h \
	src/config/changes.c \
	src/config/changes.h \
	src/config/config.c \
	src/config/config.h \
	src/config/daemon_keys.c \
	src/config/daemon_keys.h \
	src/config/json_schema.c \
	src/config/json_schema.h \
	src/config/key_path.c \
	src/config/key_path.h \
	src/config/line_index.c \
	src/config/line_index.h \
	src/config/map_mesh.c \
	src/config/map_mesh.h \
	src/config/origins.c \
	src/config/origins.h \
	src/config/own_map.c \
	src/config/own_map.h \
	src/config/problems.c \
	src/config/problems.h \
	src/config/problems_print.c \
	src/config/source.c \
	src/config/source.h \
	src/config/source_file.c \
	src/config/source_mesh.c \
	src/config/story_edit.c \
	src/config/story_edit.h \
	src/config/syntax_hints.c \
	src/config/syntax_hints.h \
	src/config/text_edit.c \
	src/config/text_edit.h

nodist_libconfig_a_SOURCES = generated/presets.c
CLEANFILES += generated/presets.c

generated/presets.c: $(dist_presets_DATA) src/util/embed.sh
	$(AM_V_GEN)$(MKDIR_P) generated && \
	(cd $(srcdir) && $(SHELL) src/util/embed.sh embedded_presets $(dist_presets_DATA)) >$@.new && \
	mv $@.new $@
