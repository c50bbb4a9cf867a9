#include "storage/reconcile.h"

#include "director/model/spawn_ledger.h"

#include <stdlib.h>

/* Stands for the spawner of an NPC that no spawner of this release has asked for. */
static const char UNCLAIMED[] = "recovered";

static bool has_disputed_id(const struct npc *npc, int64_t agreed)
{
    const char *digits = npc->id + 1;
    return npc->id[0] == 'd' && !digits[strspn(digits, "0123456789")] &&
           strtoll(digits, NULL, 10) > agreed;
}

static bool could_be(const struct world *world, const struct npc *ordered, const char *archetype,
                     struct vec pos)
{
    return text_equal(ordered->archetype_name, archetype) &&
           vec_within(ordered->location.pos, pos, world->rules->placement.despawn_distance_m);
}

/* A spawn that is still awaited moves to another id. */
static void vacate_id(struct world *world, struct npc *npc)
{
    if (npc->presence == NPC_PENDING) {
        ledger_reserve(&world->actors, npc);
        npc->emitters = (struct list){0};
    }
    struct npc stranger = {.presence = NPC_GONE};
    TEXT_SET(stranger.id, npc->id);
    record_clear(&npc_record, npc);
    *npc = stranger;
    npc_bind(npc, world->rules);
    actors_list_npcs(&world->actors);
}

void reconcile_before_frame(struct world *world, const struct frame *frame, int64_t agreed)
{
    FOR_EACH (const struct npc_report, report, &frame->npcs)
        ledger_avoid_id(&world->actors, report->id);
    FOR_EACH (const struct npc_report, report, &frame->npcs) {
        struct npc *npc = report->unusable ? NULL : table_find(&world->actors.npcs, report->id);
        if (npc && (npc->presence == NPC_PENDING || npc->presence == NPC_GONE) &&
            has_disputed_id(npc, agreed) && !could_be(world, npc, report->archetype, report->pos))
            vacate_id(world, npc);
    }
}

static struct npc *nearest_place_for(const struct world *world, const struct npc *npc)
{
    struct npc *nearest = NULL;
    FOR_EACH (struct npc, ordered, &world->actors.active)
        if (ordered->presence == NPC_PENDING &&
            could_be(world, ordered, npc->archetype_name, npc->location.pos) &&
            (!nearest || vec_distance(ordered->location.pos, npc->location.pos) <
                             vec_distance(nearest->location.pos, npc->location.pos)))
            nearest = ordered;
    return nearest;
}

static void take_place(struct npc *npc, struct npc *ordered)
{
    npc->origin = ordered->origin;
    npc->mission = ordered->mission;
    npc->order = ordered->order;
    npc->expendable = ordered->expendable;
    npc->dismissed = ordered->dismissed;
    npc->posted = ordered->posted;
    npc->exempt = ordered->exempt;
    npc->stays = ordered->stays;
    TEXT_SET(npc->sent_at, ordered->sent_at);
    npc->sent_player = ordered->sent_player;
    list_free(&npc->emitters);
    npc->emitters = ordered->emitters;
    ordered->emitters = (struct list){0};
    ordered->origin = ordered->mission = (struct claim){0};
    ordered->presence = NPC_GONE;
}

void reconcile_after_frame(struct world *world, int64_t agreed)
{
    bool changed = false;
    FOR_EACH (struct npc, npc, &world->actors.active) {
        if (npc->presence != NPC_ALIVE || !has_disputed_id(npc, agreed))
            continue;
        if (!npc_is_ours(npc)) {
            TEXT_SET(npc->origin.spawner, UNCLAIMED);
            npc->expendable = true;
        }
        bool is_free = text_equal(npc->origin.spawner, UNCLAIMED) && !npc_on_mission(npc);
        struct npc *ordered = is_free ? nearest_place_for(world, npc) : NULL;
        if (ordered)
            take_place(npc, ordered);
        changed = changed || ordered;
    }
    if (changed)
        actors_list_npcs(&world->actors);
}

void reconcile_finish(struct world *world)
{
    FOR_EACH (struct npc, npc, &world->actors.active)
        npc->order_due = npc->order.name != ORDER_NONE && npc_on_mission(npc);
}
