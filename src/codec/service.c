#include "codec/service.h"

#define OWNER struct server
static const struct key server_keys[] = {
    INTEGER(max_body_bytes, 1024, 268435456, 4194304, "The largest request body."),
    INTEGER(max_worlds, 1, 1000000, 4096, "The most open worlds."),
    INTEGER(max_players, 1, 100000, 1024, "The most players in a world."),
    INTEGER(max_npcs, 1, 1000000, 16384, "The most NPCs that a game may report in a world."),
    INTEGER(max_events, 1, 1000000, 8192, "The most events in a frame."),
    INTEGER(max_spawn_points, 1, 1000000, 4096, "The most spawn points in a frame."),
    NUMBER(idle_s, 1, DAY_S, 600, "A connection that is silent for this long is closed."),
    {0},
};
const struct schema server_schema = {.size = sizeof(OWNER), .keys = server_keys};
#undef OWNER

#define OWNER struct push
static const struct key push_keys[] = {
    NAMES(hosts, "The hosts, besides loopback, that a callback may name."),
    NUMBER(timeout_s, 0.01, 600, 2, "A push that takes longer has failed."),
    NUMBER(retry_first_s, 0.001, 600, 0.05, "The wait after a failed push. It doubles each time."),
    NUMBER(retry_max_s, 0.001, 600, 1, "The longest such wait."),
    INTEGER(max_batch, 1, 100000, 512, "The most commands in one push."),
    {0},
};
const struct schema push_schema = {.size = sizeof(OWNER), .keys = push_keys};
#undef OWNER
