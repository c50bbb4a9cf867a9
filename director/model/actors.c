#include "director/model/actors.h"

#include <stdlib.h>

#include "director/model/failure_streak.h"
#include "director/model/finder.h"
#include "director/model/override.h"
#include "director/model/turf.h"
#include "director/model/verdict.h"

#define OWNER struct actors
static const struct field actors_fields[] = {
    FIELD("unplayed_s", unplayed_s, FIELD_REAL),
    FIELD("difficulty", difficulty, FIELD_REAL),
    FIELD("last_event", last_event, FIELD_SERIAL),
    FIELD("npcs_made", npcs_made, FIELD_SERIAL),
    FIELD("items_made", items_made, FIELD_SERIAL),
    FIELD("groups_made", groups_made, FIELD_SERIAL),
    FIELD("encounters_made", encounters_made, FIELD_SERIAL),
    FIELD_OF("players", players, FIELD_TABLE, player_record),
    FIELD_OF("npcs", npcs, FIELD_TABLE, npc_record),
    FIELD_OF("items", items, FIELD_TABLE, item_record),
    FIELD_OF("groups", groups, FIELD_TABLE, group_record),
    FIELD_OF("values", values, FIELD_TABLE, value_record),
    FIELD_OF("marks", event_times, FIELD_TABLE, event_time_record),
    FIELD_OF("overrides", overrides, FIELD_LIST, override_record),
    FIELD_OF("failure_streaks", failure_streaks, FIELD_TABLE, failure_streak_record),
    FIELD_OF("runs", runs, FIELD_LIST, run_record),
    FIELD_OF("run_histories", run_histories, FIELD_TABLE, run_history_record),
    FIELD_OF("outbox", outbox, FIELD_RECORD, outbox_record),
    {0},
};
const struct record actors_record = {sizeof(OWNER), actors_fields};
#undef OWNER

static struct player *present_player(const struct actors *actors, const char *id)
{
    struct player *player = id[0] ? table_find(&actors->players, id) : NULL;
    return player && player->present ? player : NULL;
}

void actors_list_players(struct actors *actors)
{
    finder_forget(actors);
    actors->present.count = 0;
    FOR_EACH (struct player, player, &actors->players)
        if (player->present)
            list_push(&actors->present, player);
    FOR_EACH (struct npc, npc, &actors->npcs)
        npc->sent_player = present_player(actors, npc->sent_at);
    groups_bind(actors);
}

static struct npc *active_npc(const struct actors *actors, const char *id)
{
    struct npc *npc = table_find(&actors->npcs, id);
    return npc && (npc->presence == NPC_ALIVE || npc->presence == NPC_PENDING) ? npc : NULL;
}

/* The game's word on a target outranks the director's order, and its guess. */
static void find_rival(const struct actors *actors, struct npc *npc)
{
    bool in_combat = npc->alertness == NPC_COMBAT;
    struct npc *rival = NULL;
    if (npc->target[0] && !npc->target_player && npc->alertness != NPC_IDLE)
        rival = active_npc(actors, npc->target);
    else if (npc->order.name == ORDER_ENGAGE && npc->order.target[0] && !npc->target_player &&
             !in_combat)
        rival = active_npc(actors, npc->order.target);
    npc->busy = (rival && rival != npc) || (npc->feuding && in_combat && !npc->target[0]);
    if (rival && rival != npc && in_combat)
        rival->beset_s = actors->tick->clock_s;
}

static bool is_cut_off(const struct actors *actors, const struct npc *npc)
{
    if (npc->alertness != NPC_COMBAT || npc->target[0] || npc->visible)
        return false;
    double within_m = actors->rules->placement.despawn_distance_m;
    FOR_EACH_FOUND (const struct player, player,
                    find_players_near(actors, npc->location.pos, within_m))
        if (nav_route_within_m(actors->graph, &player->location, &npc->location, within_m) <
            NO_BOUND)
            return false;
    return true;
}

void actors_list_npcs(struct actors *actors)
{
    finder_forget(actors);
    actors->active.count = actors->armed.count = 0;
    FOR_EACH (struct npc, npc, &actors->npcs) {
        npc->group = NULL;
        npc->target_player = present_player(actors, npc->target);
        if (npc->presence != NPC_ALIVE && npc->presence != NPC_PENDING)
            continue;
        npc->cut_off = is_cut_off(actors, npc);
        list_push(&actors->active, npc);
        find_rival(actors, npc);
        if (stance_may_attack(npc->stance))
            list_push(&actors->armed, npc);
    }
}

static void relocate(const struct nav_graph *graph, struct location *location)
{
    nav_relocate(graph, location, location->pos, location->area);
}

void actors_bind(struct actors *actors, const struct rules *rules, struct nav_graph *graph)
{
    actors->rules = rules;
    actors->graph = graph;
    if (!actors->finder)
        actors->finder = finder_new();
    turf_reset(actors);
    FOR_EACH (struct player, player, &actors->players)
        relocate(graph, &player->location);
    FOR_EACH (struct npc, npc, &actors->npcs) {
        relocate(graph, &npc->location);
        npc_bind(npc, rules);
    }
    FOR_EACH (struct item, item, &actors->items) {
        relocate(graph, &item->location);
        item->kind = entry_find(&rules->items, item->name);
    }
    FOR_EACH (struct run, run, &actors->runs)
        relocate(graph, &run->place);
    FOR_EACH (struct group, group, &actors->groups)
        group_bind_phase(rules, actors->tick, group);
    actors_list_players(actors);
    actors_list_npcs(actors);
}

void actors_release(struct actors *actors)
{
    FOR_EACH (struct group, group, &actors->groups) {
        list_release(&group->members);
        list_release(&group->option_histories);
    }
    list_release(&actors->present);
    list_release(&actors->live_groups);
    list_release(&actors->active);
    list_release(&actors->armed);
    list_free(&actors->turf);
    list_release(&actors->listed);
    finder_free(actors->finder);
    verdicts_free(actors);
}
