#include "director/model/spawn_ledger.h"

#include "director/world.h"

/* Longer numbers cannot be reached by counting, so they are no danger. */
enum { ID_DIGITS_MAX = 15, REMEMBERED_MAX = 128, DOUBLINGS_MAX = 20 };

/* A game may tell of a kill, or list the body, this long after the NPC was last there. */
static const double LATE_NEWS_S = 2;

#define OWNER struct retry_rules
static const struct key retry_keys[] = {
    NUMBER("first_s", first_s, 0, DAY_S, 1,
           "A spawner's wait after a failure. It doubles while they go on."),
    NUMBER("max_s", max_s, 0, DAY_S, 20, "The longest such wait."),
    NUMBER("report_s", report_s, 0, 60, 1,
           "How long past its expiry a spawn keeps its share, to be reported."),
    NUMBER("remember_s", remember_s, 0, DAY_S, 300,
           "How long an NPC that is missing is still known as the director's, should it turn up."),
    {0},
};
const struct schema retry_schema = {.size = sizeof(OWNER), .keys = retry_keys};
#undef OWNER

struct npc *ledger_reserve(struct world *world, const struct npc *draft)
{
    char id[WORD_SIZE];
    do
        TEXT_FORMAT(id, "d%lld", (long long)++world->npcs_made);
    while (table_find(&world->npcs, id));
    struct npc *npc = TABLE_ENSURE(&world->npcs, struct npc, id, id);
    *npc = *draft;
    TEXT_SET(npc->id, id);
    npc->presence = NPC_PENDING;
    npc->changed_s = npc->near_s = world->clock_s;
    list_push(&world->active, npc);
    return npc;
}

/* The standing of the NPC's maker with the group that is nearest to it. */
static struct spawner_history *history_of(const struct world *world, const struct npc *npc)
{
    const struct player *nearest =
        npc->sent_player ? npc->sent_player : world_nearest_player(world, npc->location.pos);
    return nearest && nearest->group ? group_history(nearest->group, npc->origin.spawner) : NULL;
}

void ledger_post(struct world *world, struct npc *npc)
{
    struct spawner_history *history = npc->presence == NPC_PENDING ? history_of(world, npc) : NULL;
    if (history)
        history->failures = 0;
    npc->presence = NPC_ALIVE;
    npc->changed_s = npc->near_s = world->clock_s;
}

static void back_off(const struct world *world, struct spawner_history *history, double decided_s,
                     const char *reason)
{
    const struct retry_rules *rules = &world->rules->retry;
    TEXT_SET(history->failure, reason);
    if (decided_s < history->failed_s && history->failures > 0)
        return; /* of a batch that has been counted */
    double doublings = lesser(history->failures++, DOUBLINGS_MAX);
    history->failed_s = world->clock_s;
    history->retry_s = world->clock_s + lesser(rules->max_s, rules->first_s * exp2(doublings));
}

static void give_up(const struct world *world, struct npc *npc)
{
    npc->presence = NPC_GONE;
    npc->changed_s = world->clock_s;
}

void ledger_fail(struct world *world, struct npc *npc, const char *reason)
{
    if (npc->presence != NPC_PENDING)
        return;
    struct spawner_history *history = npc->dismissed ? NULL : history_of(world, npc);
    if (history)
        back_off(world, history, npc->changed_s, reason ? reason : "failed");
    if (!npc->dismissed)
        place_memory_note(world, TRACE_FAILED, &npc->location);
    outbox_recall(&world->outbox, npc->command);
    give_up(world, npc);
}

void ledger_fail_command(struct world *world, int64_t command, const char *reason)
{
    FOR_EACH (struct npc, npc, &world->npcs) {
        if (npc->command == command && command > 0) {
            npc->becoming[0] = '\0';
            ledger_fail(world, npc, reason);
        }
    }
    outbox_recall(&world->outbox, command);
}

void ledger_expire(struct world *world)
{
    double overdue_s = world->time_s - world->rules->retry.report_s;
    FOR_EACH (struct npc, npc, &world->npcs) {
        if (npc->presence != NPC_PENDING && !npc->becoming[0])
            continue;
        if (npc->expires_s < overdue_s) {
            npc->becoming[0] = '\0';
            ledger_fail(world, npc, "expired before the game reported it");
        }
    }
}

void ledger_restart(struct world *world)
{
    FOR_EACH (struct npc, npc, &world->npcs) {
        if (npc->presence == NPC_PENDING)
            give_up(world, npc);
        npc->becoming[0] = '\0';
        npc->command = 0;
        npc->despawned_s = 0;
    }
}

void ledger_avoid_id(struct world *world, const char *id)
{
    if (id[0] != 'd')
        return;
    int64_t number = 0;
    for (int i = 1; id[i]; i++) {
        if (id[i] < '0' || id[i] > '9' || i > ID_DIGITS_MAX)
            return;
        number = number * 10 + (id[i] - '0');
    }
    if (number > world->npcs_made)
        world->npcs_made = number;
}

static bool may_turn_up(const struct npc *npc)
{
    return npc->presence == NPC_GONE && npc_is_ours(npc) && npc->despawned_s == 0;
}

void ledger_forget(struct world *world)
{
    if (world->npcs.count == world->active.count)
        return;
    size_t remembered = 0;
    FOR_EACH (const struct npc, npc, &world->npcs)
        remembered += may_turn_up(npc);
    double remember_s = world->rules->retry.remember_s;
    if (remembered > REMEMBERED_MAX)
        remember_s *= (double)REMEMBERED_MAX / (double)(remembered * 4);

    size_t kept = 0;
    FOR_EACH (struct npc, npc, &world->npcs) {
        bool over = (npc->presence == NPC_GONE || npc->presence == NPC_DEAD) && !npc->reported;
        double kept_s = may_turn_up(npc) ? greater(remember_s, LATE_NEWS_S) : LATE_NEWS_S;
        if (over && world->clock_s - npc->changed_s > kept_s)
            record_free(&npc_record, npc);
        else
            world->npcs.items[kept++] = npc;
    }
    world->npcs.count = kept;
}
