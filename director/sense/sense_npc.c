/* Sensing an NPC: arrival, change, death, vanishing. */
#include <stdlib.h>

#include "director/sense/sense.h"

enum { FETCHED_AHEAD = 6 };

void sense_kill(struct world *world, struct npc *npc, struct player *killer)
{
    if (npc->presence == NPC_DEAD) {
        /* The health said so first; the event adds who did it. */
        FOR_EACH (struct news, news, &world->news)
            if (news->npc == npc && news->kind == NEWS_KILL && killer)
                news->player = killer;
        return;
    }
    if (npc->presence == NPC_PENDING)
        ledger_post(world, npc);
    npc->presence = NPC_DEAD;
    npc->changed_s = world->clock_s;
    struct news *news = sense_news(world, NEWS_KILL, &npc->location);
    news->npc = npc;
    news->player = killer;

    const struct player *opponent = npc->sent_player ? npc->sent_player : npc->target_player;
    if (!opponent && killer && npc_is_enemy_of(npc, killer))
        opponent = killer;
    if (opponent && opponent->group)
        opponent->group->arc.kills++;
    if (opponent)
        place_memory_note(world, TRACE_LOSS, &npc->location);
}

void sense_vanishing(struct world *world, struct npc *npc)
{
    if (npc->presence == NPC_ALIVE) {
        npc->presence = NPC_GONE;
        npc->changed_s = world->clock_s;
    }
}

static void update_archetype(struct world *world, struct npc *npc, const char *name)
{
    bool stranger = !npc->archetype || npc->archetype == &world->rules->unknown_archetype;
    if (!stranger && text_equal(npc->archetype_name, name))
        return;
    TEXT_SET(npc->archetype_name, name);
    npc_bind(npc, world->rules);
    if (text_equal(npc->becoming, name))
        npc->becoming[0] = '\0';
    if (npc->archetype == &world->rules->unknown_archetype)
        world_notice(world, arena_format(&world->scratch, "archetype %s", name),
                     "unknown archetype \"%s\": it counts toward the caps; add it to archetypes",
                     name);
}

/* A game may use an id again. Whoever rises from the dead is a new NPC, and the game's own. */
static void revive(struct npc *npc)
{
    struct npc fresh = {.presence = NPC_GONE};
    TEXT_SET(fresh.id, npc->id);
    record_clear(&npc_record, npc);
    *npc = fresh;
}

static void sense_npc(struct world *world, const struct npc_report *report, size_t *place)
{
    struct npc *npc = table_find_again(&world->npcs, report->id, place);
    if (!npc)
        ledger_avoid_id(world, report->id);
    if (report->unusable) {
        if (npc)
            npc->reported = true;
        return;
    }
    if (!npc)
        npc = TABLE_ENSURE(&world->npcs, struct npc, id, report->id);
    if (npc->reported) {
        world_notice(world, "npc twice", "NPC \"%s\" is listed twice", npc->id);
        return;
    }
    bool shows_life = report->has_health ? report->health > 0 : report->alertness == NPC_COMBAT;
    if (npc->presence == NPC_DEAD && shows_life && (npc->health == 0 || !npc_is_ours(npc)))
        revive(npc);

    npc->reported = true;
    npc->alertness = report->alertness;
    npc->visible = report->visible;
    npc->scripted = report->scripted;
    TEXT_SET(npc->target, report->target);
    nav_relocate(&world->graph, &npc->location, report->pos, report->area);
    update_archetype(world, npc, report->archetype);
    if (npc->presence == NPC_PENDING || npc->presence == NPC_GONE)
        ledger_post(world, npc);
    if (npc->presence == NPC_DEAD)
        npc->changed_s = world->clock_s; /* a body is remembered while it is reported */

    if (report->has_health) {
        if (report->health <= 0 && npc->health > 0)
            sense_kill(world, npc, NULL);
        npc->health = clamp(report->health, 0, 1);
    }
}

/*
 * Among hundreds, a world has left the processor's cache by its next frame. Unless this is
 * inlined, gcc sees no effect in it, and drops it.
 */
__attribute__((always_inline)) static inline void prefetch(const struct list *npcs, size_t place)
{
    if (place >= npcs->count)
        return;
    const struct npc *npc = npcs->items[place];
    __builtin_prefetch(npc->id);
    __builtin_prefetch(&npc->presence);
    __builtin_prefetch(npc->location.area);
    __builtin_prefetch(npc->archetype_name);
    __builtin_prefetch(npc->target);
    __builtin_prefetch(npc->sent_at);
    __builtin_prefetch(npc->becoming);
}

/* A game lists its NPCs in much the same order each time, which saves searching for them. */
void sense_npcs(struct world *world, const struct list *reports)
{
    if (world->npc_place_count < reports->count) {
        free(world->npc_places);
        world->npc_places = alloc_zeroed(reports->count * sizeof *world->npc_places);
        world->npc_place_count = reports->count;
    }
    FOR_EACH (const struct npc_report, report, reports) {
        if (report_index + FETCHED_AHEAD < reports->count)
            prefetch(&world->npcs, world->npc_places[report_index + FETCHED_AHEAD]);
        sense_npc(world, report, &world->npc_places[report_index]);
    }
}
