noinst_LIBRARIES += libspawners.a
libspawners_a_SOURCES = \
	spawners/ambient/ambient.c \
	spawners/ambient/ambient.h \
	spawners/ambient/encounters.c \
	spawners/ambient/nodes.c \
	spawners/ambient/populations.c \
	spawners/ambient/responses.c \
	spawners/ambient/tables.c \
	spawners/flashpoint/aftermath.c \
	spawners/flashpoint/flashpoint.c \
	spawners/flashpoint/flashpoint.h \
	spawners/flashpoint/garrison.c \
	spawners/flashpoint/post.c \
	spawners/flashpoint/tables.c \
	spawners/notoriety/extras.c \
	spawners/notoriety/hunt.c \
	spawners/notoriety/notoriety.c \
	spawners/notoriety/notoriety.h \
	spawners/notoriety/points.c \
	spawners/notoriety/search.c \
	spawners/notoriety/tables.c \
	spawners/notoriety/waves.c \
	spawners/registry.c \
	spawners/registry.h
