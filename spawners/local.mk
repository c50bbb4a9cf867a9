noinst_LIBRARIES += libspawners.a
libspawners_a_SOURCES = \
	spawners/ambient/ambient.c \
	spawners/ambient/ambient.h \
	spawners/ambient/config.c \
	spawners/ambient/encounters.c \
	spawners/ambient/nodes.c \
	spawners/ambient/passers_by.c \
	spawners/ambient/populations.c \
	spawners/ambient/responses.c \
	spawners/flashpoint/aftermath.c \
	spawners/flashpoint/config.c \
	spawners/flashpoint/flashpoint.c \
	spawners/flashpoint/flashpoint.h \
	spawners/flashpoint/garrison.c \
	spawners/flashpoint/reserves.c \
	spawners/flashpoint/site.c \
	spawners/notoriety/chase.c \
	spawners/notoriety/config.c \
	spawners/notoriety/notoriety.c \
	spawners/notoriety/notoriety.h \
	spawners/notoriety/points.c \
	spawners/notoriety/pursuit.c \
	spawners/notoriety/roadblocks.c \
	spawners/notoriety/search.c \
	spawners/notoriety/waves.c \
	spawners/registry.c \
	spawners/registry.h \
	spawners/supply/config.c \
	spawners/supply/course.c \
	spawners/supply/gifts.c \
	spawners/supply/pick.c \
	spawners/supply/stock.c \
	spawners/supply/supply.c \
	spawners/supply/supply.h \
	spawners/supply/trends.c
