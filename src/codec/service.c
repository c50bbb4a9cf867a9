#include "codec/service.h"

#define OWNER struct journal_rules
static const struct key journal_keys[] = {
    INTEGER(checkpoint_frames, 1, 1000000, 1200,
            "The most frames between checkpoints, and so the most to replay after a crash."),
    NUMBER(max_world_bytes, 65536, 1e15, 134217728,
           "Past this size, the oldest part of a world's journal is deleted."),
    NUMBER(max_total_bytes, 65536, 1e15, 4294967296,
           "The same for all worlds together. What a world needs to recover always stays."),
    {0},
};
static const struct schema journal_schema = {.size = sizeof(OWNER), .keys = journal_keys};
#undef OWNER

#define OWNER struct server
static const struct key server_keys[] = {
    INTEGER(max_body_bytes, 1024, 268435456, 4194304, "The largest request body."),
    INTEGER(max_worlds, 1, 1000000, 4096, "The most worlds in memory."),
    INTEGER(max_players, 1, 100000, 1024, "The most players in a world."),
    INTEGER(max_npcs, 1, 1000000, 16384, "The most NPCs that a game may report in a world."),
    INTEGER(max_events, 1, 1000000, 8192, "The most events in a frame."),
    INTEGER(max_spawn_points, 1, 1000000, 4096, "The most spawn points in a frame."),
    INTEGER(max_connections, 1, 1000000, 8192,
            "The most connections. No more than half of the limit on open files are taken."),
    NUMBER(idle_s, 1, DAY_S, 600, "A connection that is silent for this long is closed."),
    NUMBER(request_s, 0.1, DAY_S, 30, "A request that takes longer to arrive is refused."),
    NUMBER(world_idle_s, 0.1, NO_BOUND, 900,
           "A world that gets no request for this long leaves memory, until its next."),
    NAMES(hosts, "The names, besides loopback and the daemon's address, that Host may give."),
    NAMES(origins, "The origins, such as https://game.example, whose pages may call the daemon."),
    SECTION(journal, journal_schema, "What is kept of each world's inputs."),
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
