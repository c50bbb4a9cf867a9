#include "director/model/finder.h"

#include <stdlib.h>

#include "director/model/item.h"
#include "director/model/run.h"
#include "director/space/grid.h"

/* An index of NPCs or items has many keys to each, so it pays only in a longer list. */
enum { FEW_THINGS = 16 * INDEX_FEW };

static const double WIDENING = 4;

enum shelf { PLAYERS, ARMED, NPCS, ITEMS, RUNS, COMMANDED_NPCS, COMMANDED_ITEMS, SHELVES };

struct finder {
    struct index indexes[SHELVES];
    bool knows_top_speed;
    double top_speed_mps;
};

struct finder *finder_new(void)
{
    return alloc_zeroed(sizeof(struct finder));
}

void finder_free(struct finder *finder)
{
    for (int i = 0; finder && i < SHELVES; i++)
        index_free(&finder->indexes[i]);
    free(finder);
}

void finder_forget(const struct actors *actors)
{
    for (int i = 0; i < SHELVES; i++)
        if (!index_is_empty(&actors->finder->indexes[i]))
            index_clear(&actors->finder->indexes[i]);
    actors->finder->knows_top_speed = false;
}

/* Most lookups reach half as far as this, and so touch four squares. */
static double square_m(const struct actors *actors)
{
    return 2 * greater(actors->rules->placement.despawn_distance_m, actors->rules->meters.range_m);
}

static void file_players(const struct actors *actors, struct index *index)
{
    FOR_EACH (struct player, player, &actors->players)
        if (player->present)
            grid_file(index, index_add(index, player), square_m(actors), player->location.pos);
}

static void file_armed(const struct actors *actors, struct index *index)
{
    FOR_EACH (struct npc, npc, &actors->armed) {
        uint32_t rank = index_add(index, npc);
        grid_file(index, rank, square_m(actors), npc->location.pos);
        if (npc->target_player)
            index_file_name(index, rank, npc->target_player->id);
        if (npc->sent_player)
            index_file_name(index, rank, npc->sent_player->id);
    }
}

static bool is_active(const void *item)
{
    const struct npc *npc = item;
    return npc->presence == NPC_ALIVE || npc->presence == NPC_PENDING;
}

static void file_npc_names(struct index *index, const struct npc *npc)
{
    if (!npc->expendable && npc_is_ours(npc))
        index_file_name(index, npc->rank, npc->origin.subject);
    if (npc_on_mission(npc)) {
        index_file_name(index, npc->rank, npc->mission.subject);
        index_file_name(index, npc->rank, npc->mission.encounter);
    }
    if (npc->archetype->max_alive < MAX_ALIVE_UNBOUNDED)
        index_file_name(index, npc->rank, npc->archetype_name);
    index_file_name(index, npc->rank, npc->becoming);
}

static void file_npc(const struct actors *actors, struct index *index, struct npc *npc)
{
    npc->rank = index_add(index, npc);
    grid_file(index, npc->rank, square_m(actors), npc->location.pos);
    file_npc_names(index, npc);
}

static void file_npcs(const struct actors *actors, struct index *index)
{
    FOR_EACH (struct npc, npc, &actors->active)
        file_npc(actors, index, npc);
    if (actors->npcs.count > actors->active.count)
        FOR_EACH (struct npc, npc, &actors->npcs)
            if (!is_active(npc))
                file_npc(actors, index, npc);
}

static void file_item(const struct actors *actors, struct index *index, struct item *item)
{
    uint32_t rank = index_add(index, item);
    grid_file(index, rank, square_m(actors), item->location.pos);
    index_file_name(index, rank, item->meant_for);
}

static void file_items(const struct actors *actors, struct index *index)
{
    FOR_EACH (struct item, item, &actors->items)
        file_item(actors, index, item);
}

static void file_run(struct index *index, struct run *run)
{
    const char *names[] = {run->claim.encounter, run->claim.subject, run->label, run->player};
    run->rank = index_add(index, run);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        index_file_name(index, run->rank, names[i]);
    FOR_EACH (const struct part, part, &run->parts)
        index_file_name(index, run->rank, part->npc);
    FOR_EACH (const struct run_player, player, &run->players)
        index_file_name(index, run->rank, player->id);
}

static void file_runs(const struct actors *actors, struct index *index)
{
    FOR_EACH (struct run, run, &actors->runs)
        file_run(index, run);
}

static void file_commanded_npcs(const struct actors *actors, struct index *index)
{
    FOR_EACH (struct npc, npc, &actors->npcs)
        index_file(index, index_add(index, npc), (uint64_t)npc->command);
}

static void file_commanded_items(const struct actors *actors, struct index *index)
{
    FOR_EACH (struct item, item, &actors->items)
        index_file(index, index_add(index, item), (uint64_t)item->command);
}

static struct lookup look_in(const struct actors *actors, enum shelf shelf, const struct list *all)
{
    static void (*const fillers[SHELVES])(const struct actors *actors, struct index *index) = {
        file_players, file_armed,          file_npcs,           file_items,
        file_runs,    file_commanded_npcs, file_commanded_items};
    if (all->count <= (shelf == PLAYERS || shelf == RUNS ? INDEX_FEW : FEW_THINGS))
        return lookup_in(all, NULL);
    struct index *index = &actors->finder->indexes[shelf];
    if (index_is_empty(index))
        fillers[shelf](actors, index);
    return lookup_in(all, index);
}

static struct lookup look_near(const struct actors *actors, enum shelf shelf,
                               const struct list *all, struct vec pos, double within_m)
{
    struct lookup lookup = look_in(actors, shelf, all);
    if (lookup.index)
        grid_look_about(&lookup, square_m(actors), pos, within_m);
    return lookup;
}

static struct lookup look_for(const struct actors *actors, enum shelf shelf, const struct list *all,
                              const char *name)
{
    struct lookup lookup = look_in(actors, shelf, all);
    lookup_add_name(&lookup, name);
    return lookup;
}

struct lookup find_players_near(const struct actors *actors, struct vec pos, double within_m)
{
    return look_near(actors, PLAYERS, &actors->present, pos, within_m);
}

struct lookup find_members_near(const struct actors *actors, const struct group *group,
                                struct vec pos, double within_m)
{
    return group->members.count <= INDEX_FEW ? lookup_in(&group->members, NULL)
                                             : find_players_near(actors, pos, within_m);
}

double find_top_speed_mps(const struct actors *actors)
{
    struct finder *finder = actors->finder;
    if (!finder->knows_top_speed) {
        finder->knows_top_speed = true;
        finder->top_speed_mps = 0;
        FOR_EACH (const struct player, player, &actors->present)
            finder->top_speed_mps =
                greater(finder->top_speed_mps,
                        greater(vec_length(player->velocity), vec_length(player->course)));
    }
    return finder->top_speed_mps;
}

/* It goes by the table of players, since `present` lags behind while a frame is sensed. */
struct player *find_nearest_player_by(const struct actors *actors, struct vec pos,
                                      player_distance distance_m, const void *context)
{
    double within_m = square_m(actors) / 2;
    for (;;) {
        struct lookup near = look_near(actors, PLAYERS, &actors->players, pos, within_m);
        struct player *nearest = NULL;
        double nearest_m = INFINITY;
        FOR_EACH_FOUND (struct player, player, near) {
            double own_m = player->present ? distance_m(context, player) : INFINITY;
            if (own_m < nearest_m) {
                nearest = player;
                nearest_m = own_m;
            }
        }
        if (nearest_m <= within_m || !near.index)
            return nearest;
        within_m *= WIDENING;
    }
}

static double straight_m(const void *pos, const struct player *player)
{
    return vec_distance(player->location.pos, *(const struct vec *)pos);
}

struct player *find_nearest_player(const struct actors *actors, struct vec pos)
{
    return find_nearest_player_by(actors, pos, straight_m, &pos);
}

struct lookup find_armed_about(const struct actors *actors, const struct player *player,
                               double within_m)
{
    struct lookup lookup = look_near(actors, ARMED, &actors->armed, player->location.pos,
                                     greater(within_m, actors->rules->pacing.join_distance_m));
    lookup_add_name(&lookup, player->id);
    return lookup;
}

struct lookup find_active_near(const struct actors *actors, struct vec pos, double within_m)
{
    struct lookup lookup = look_near(actors, NPCS, &actors->active, pos, within_m);
    lookup.keeps = is_active;
    return lookup;
}

struct lookup find_npcs_of(const struct actors *actors, const char *name)
{
    return look_for(actors, NPCS, &actors->npcs, name);
}

struct lookup find_active_of(const struct actors *actors, const char *name)
{
    struct lookup lookup = look_for(actors, NPCS, &actors->active, name);
    lookup.keeps = is_active;
    return lookup;
}

struct lookup find_npcs_commanded(const struct actors *actors, int64_t command)
{
    struct lookup lookup = look_in(actors, COMMANDED_NPCS, &actors->npcs);
    lookup_add_key(&lookup, (uint64_t)command);
    return lookup;
}

struct lookup find_items_commanded(const struct actors *actors, int64_t command)
{
    struct lookup lookup = look_in(actors, COMMANDED_ITEMS, &actors->items);
    lookup_add_key(&lookup, (uint64_t)command);
    return lookup;
}

struct lookup find_items_near(const struct actors *actors, struct vec pos, double within_m)
{
    return look_near(actors, ITEMS, &actors->items, pos, within_m);
}

struct lookup find_items_about(const struct actors *actors, const struct group *group,
                               double within_m)
{
    struct lookup lookup = look_in(actors, ITEMS, &actors->items);
    FOR_EACH (const struct player, member, &group->members) {
        grid_look_about(&lookup, square_m(actors), member->location.pos, within_m);
        lookup_add_name(&lookup, member->id);
    }
    return lookup;
}

struct lookup find_items_for(const struct actors *actors, const struct player *player)
{
    return look_for(actors, ITEMS, &actors->items, player->id);
}

struct lookup find_runs_of(const struct actors *actors, const char *name)
{
    return look_for(actors, RUNS, &actors->runs, name);
}

struct lookup find_runs_of_group(const struct actors *actors, const struct group *group)
{
    struct lookup lookup = look_in(actors, RUNS, &actors->runs);
    FOR_EACH (const struct player, member, &group->members)
        lookup_add_name(&lookup, member->id);
    return lookup;
}

struct run *find_run(const struct actors *actors, const char *encounter)
{
    FOR_EACH_FOUND (struct run, run, find_runs_of(actors, encounter))
        if (text_equal(run->claim.encounter, encounter))
            return run;
    return NULL;
}

/* NULL if it has not been built, and so needs no telling. */
static struct index *built(const struct actors *actors, enum shelf shelf)
{
    struct index *index = &actors->finder->indexes[shelf];
    return index_is_empty(index) ? NULL : index;
}

void finder_add_npc(const struct actors *actors, struct npc *npc)
{
    if (built(actors, NPCS))
        file_npc(actors, built(actors, NPCS), npc);
}

void finder_rename_npc(const struct actors *actors, const struct npc *npc)
{
    if (built(actors, NPCS) && npc->rank)
        file_npc_names(built(actors, NPCS), npc);
}

void finder_drop_npc(const struct actors *actors, const struct npc *npc)
{
    if (built(actors, NPCS))
        index_drop(built(actors, NPCS), npc->rank);
}

void finder_add_item(const struct actors *actors, struct item *item)
{
    if (built(actors, ITEMS))
        file_item(actors, built(actors, ITEMS), item);
}

void finder_add_run(const struct actors *actors, struct run *run)
{
    if (built(actors, RUNS))
        file_run(built(actors, RUNS), run);
}

void finder_drop_run(const struct actors *actors, const struct run *run)
{
    if (built(actors, RUNS))
        index_drop(built(actors, RUNS), run->rank);
}
