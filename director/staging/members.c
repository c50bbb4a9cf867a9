#include "director/staging/members.h"

#include <stdlib.h>

#include "director/model/finder.h"
#include "director/pacing/fight.h"

/* Past this many, the oldest are left, since under a stopped clock none would time out. */
enum { RUNS_MAX = 4096 };

/* A run wakes this far beyond a player's sight, so that nobody is seen to appear. */
static const double WAKE_MARGIN_M = 25, LEAVE_SHARE = 1.3;
/* A player this near to a scene is taking part in it. */
static const double TALKING_M = 8;
static const double HURT_LOAD = 0.1;

double runs_wake_m(const struct rules *rules)
{
    return rules->placement.despawn_distance_m + WAKE_MARGIN_M;
}

double runs_leave_m(const struct rules *rules)
{
    return LEAVE_SHARE * runs_wake_m(rules);
}

void cast_add(const struct spawner *spawner, struct list *cast, const char *archetype, int count,
              int side)
{
    for (int i = 0; i < count; i++) {
        struct part *part = arena_take(&spawner->tick->scratch, sizeof *part);
        *part = (struct part){.side = side, .cast = true, .decisive = true};
        TEXT_SET(part->archetype, archetype);
        list_push_in(&spawner->tick->scratch, cast, part);
    }
}

struct npc *part_npc(const struct actors *actors, const struct part *part)
{
    struct npc *npc = part->npc[0] ? table_find(&actors->npcs, part->npc) : NULL;
    return npc && (npc->presence == NPC_ALIVE || npc->presence == NPC_PENDING) ? npc : NULL;
}

struct list run_vacancies(const struct actors *actors, const struct run *run)
{
    struct list vacancies = {0};
    FOR_EACH (struct part, part, &run->parts)
        if (!part->npc[0] && entry_find(&actors->rules->archetypes, part->archetype))
            list_push_in(&actors->tick->scratch, &vacancies, part);
    return vacancies;
}

static double distance_in_space_m(const void *location, const struct player *player)
{
    const struct location *spot = location;
    return locations_share_space(&player->location, spot)
               ? vec_distance(player->location.pos, spot->pos)
               : INFINITY;
}

static double distance_from_players_m(const struct actors *actors, const struct location *location)
{
    const struct player *nearest =
        find_nearest_player_by(actors, location->pos, distance_in_space_m, location);
    return nearest ? lesser(distance_in_space_m(location, nearest), NO_BOUND) : NO_BOUND;
}

double run_distance_m(const struct actors *actors, const struct run *run)
{
    double nearest_m = run->has_place ? distance_from_players_m(actors, &run->place) : NO_BOUND;
    FOR_EACH (const struct part, part, &run->parts) {
        const struct npc *npc = part_npc(actors, part);
        if (npc)
            nearest_m = lesser(nearest_m, distance_from_players_m(actors, &npc->location));
    }
    return nearest_m;
}

static struct part *part_of(const struct run *run, const struct npc *npc)
{
    FOR_EACH (struct part, part, &run->parts)
        if (text_equal(part->npc, npc->id))
            return part;
    return NULL;
}

/* A spawn that turns up after it was given up takes its part back, if that is still free. */
static struct part *enrol(struct run *run, const struct npc *npc)
{
    struct part *part = part_of(run, npc);
    FOR_EACH (struct part, vacant, &run->parts)
        if (!part && !vacant->npc[0] && text_equal(vacant->archetype, npc->archetype_name))
            part = vacant;
    if (!part) {
        part = list_add(&run->parts, sizeof *part);
        *part = (struct part){.cast = run->kind == RUN_JOURNEY, .decisive = true};
        TEXT_SET(part->archetype, npc->archetype_name);
    }
    TEXT_SET(part->npc, npc->id);
    return part;
}

static void hear_of_kill(struct actors *actors, const struct npc *npc)
{
    struct lookup runs = find_runs_of(actors, npc->mission.encounter);
    lookup_add_name(&runs, npc->id);
    FOR_EACH_FOUND (struct run, run, runs) {
        bool is_sent = text_equal(npc->mission.encounter, run->claim.encounter);
        struct part *part = is_sent ? enrol(run, npc) : part_of(run, npc);
        if (!part)
            continue;
        run->fallen += part->decisive;
        run->met = true;
        run->stirred_s = actors->tick->clock_s;
        free(list_remove(&run->parts, part));
    }
}

static bool has_lost(const struct actors *actors, const struct run *run, const struct player *dead)
{
    FOR_EACH (const struct run_player, listed, &run->players) {
        const struct player *player = table_find(&actors->players, listed->id);
        if (player && player->present && player->life == LIFE_ALIVE && !player->just_died)
            return false;
    }
    return table_find(&run->players, dead->id) != NULL;
}

static void hear_of_death(struct actors *actors, const struct player *dead)
{
    struct list runs = lookup_list(find_runs_of(actors, dead->id), &actors->tick->scratch);
    for (size_t i = runs.count; i-- > 0;)
        if (has_lost(actors, runs.items[i], dead))
            run_end(actors, runs.items[i], OUTCOME_LOST);
}

void runs_observe(struct actors *actors)
{
    while (actors->runs.count > RUNS_MAX + actors->present.count)
        run_end(actors, actors->runs.items[0], OUTCOME_LEFT);
    FOR_EACH (const struct news, news, &actors->news) {
        if (news->kind == NEWS_KILL)
            hear_of_kill(actors, news->npc);
        else if (news->kind == NEWS_ENDING)
            runs_hear_of_ending(actors, news);
        else if (news->kind == NEWS_DEATH)
            hear_of_death(actors, news->player);
    }
}

/* A raid is for no players at first. Once it fights one, their whole group defends the place. */
static void add_opponent(struct run *run, const struct player *opponent)
{
    if (run->kind == RUN_RAID && !run->alone && opponent->group &&
        !table_find(&run->players, opponent->id))
        FOR_EACH (const struct player, member, &opponent->group->members)
            TABLE_ENSURE(&run->players, struct run_player, id, member->id);
    TABLE_ENSURE(&run->players, struct run_player, id, opponent->id);
}

static void follow_member(const struct actors *actors, struct run *run, struct part *part,
                          const struct npc *npc)
{
    const struct player *opponent = npc_opponent(npc);
    bool fights = npc->alertness == NPC_COMBAT;
    part->appeared = part->appeared || npc->presence == NPC_ALIVE;
    part->fought = part->fought || fights;
    if (opponent && (!run->alone || text_equal(opponent->id, run->player)))
        add_opponent(run, opponent);
    if (fights && opponent && opponent->meters.load > HURT_LOAD)
        run->stirred_s = actors->tick->clock_s;
}

/* Whether a part whose NPC has gone, or was sent away, is still owed to the run. */
static bool is_kept_open(const struct actors *actors, const struct run *run,
                         const struct part *part)
{
    return part->cast && entry_find(&actors->rules->archetypes, part->archetype) &&
           (!part->appeared || run->kind == RUN_JOURNEY);
}

/* One whom the director turned back, or who never came, takes nothing from a win. */
static bool has_escaped(const struct part *part, const struct npc *npc)
{
    bool turned_back = npc && npc->group && !npc_on_mission(npc) && !part->fought;
    return part->decisive && part->appeared && (part->cast || !turned_back);
}

static void follow_members(const struct actors *actors, struct run *run)
{
    double health = 0;
    for (size_t i = run->parts.count; i-- > 0;) {
        struct part *part = run->parts.items[i];
        const struct npc *npc = part_npc(actors, part);
        bool serves = npc && text_equal(npc->mission.encounter, run->claim.encounter);
        if (serves && (!npc->dismissed || run->kind == RUN_JOURNEY)) {
            follow_member(actors, run, part, npc);
            health += npc->health;
        } else if (is_kept_open(actors, run, part)) {
            part->npc[0] = '\0';
        } else {
            run->escaped += has_escaped(part, npc);
            free(list_take(&run->parts, i));
        }
    }
    table_keep_among(&run->players, &run_player_record, &actors->players);
    if (health < run->health)
        run->stirred_s = actors->tick->clock_s;
    run->health = health;
}

/* A scene that nobody came near, or a cast that the game failed to make, is not used up. */
static bool has_come_about(const struct run *run)
{
    bool anyone = run->fallen > 0;
    FOR_EACH (const struct part, part, &run->parts) {
        if (part->cast && !part->appeared)
            return false;
        anyone = anyone || part->appeared;
    }
    return anyone && (run->kind != RUN_SCENE || run->met);
}

static bool may_be_reinforced(const struct actors *actors, const struct run *run)
{
    const struct player *player = table_find(&actors->players, run->player);
    const struct group *group = player && player->present ? player->group : NULL;
    return run->open_ended && group && group->phase->wants_fight && fight_is_on(group) &&
           !group->fight.done;
}

/* With no player in the world at all, every run waits for one. */
static bool is_left(const struct actors *actors, const struct run *run, double distance_m)
{
    if (!actors->present.count)
        return false;
    if (run->kind != RUN_ESCORT)
        return run->neared && distance_m > runs_leave_m(actors->rules);
    const struct player *player = table_find(&actors->players, run->player);
    return !player || !player->present;
}

/* NULL while it goes on. */
static const char *outcome_of(const struct actors *actors, const struct run *run, double distance_m)
{
    bool undecided = !run->drawn && run->kind == RUN_JOURNEY;
    FOR_EACH (const struct part, part, &run->parts)
        undecided = undecided || part->decisive;
    if (!undecided && !may_be_reinforced(actors, run))
        return run->fallen > 0 && run->escaped == 0 ? OUTCOME_WON : OUTCOME_LEFT;
    bool timed_out = run->stay_s > 0 && actors->tick->clock_s - run->stirred_s > run->stay_s;
    return timed_out || is_left(actors, run, distance_m) ? OUTCOME_LEFT : NULL;
}

static void advance(struct actors *actors, struct run *run)
{
    follow_members(actors, run);
    double distance_m = run->kind == RUN_SCENE ? run_distance_m(actors, run) : 0;
    run->neared = run->neared || distance_m <= runs_leave_m(actors->rules);
    run->met = run->met || distance_m <= greater(actors->rules->pacing.join_distance_m,
                                                 actors->rules->placement.max_distance_m);
    if (!actors->present.count || (run->kind == RUN_SCENE && distance_m <= TALKING_M))
        run->stirred_s = actors->tick->clock_s;
    if (has_come_about(run))
        run_count(actors, run);
    const char *outcome = outcome_of(actors, run, distance_m);
    if (outcome)
        run_end(actors, run, outcome);
}

void runs_advance(struct actors *actors)
{
    if (!actors->runs.count)
        return;
    FOR_EACH (const struct npc, npc, &actors->active) {
        struct run *run = npc_on_mission(npc) && !npc->dismissed
                              ? find_run(actors, npc->mission.encounter)
                              : NULL;
        if (run)
            enrol(run, npc);
    }
    for (size_t i = actors->runs.count; i-- > 0;)
        advance(actors, actors->runs.items[i]);
}

void runs_restart(struct actors *actors)
{
    FOR_EACH (struct run, run, &actors->runs)
        FOR_EACH (struct part, part, &run->parts)
            part->appeared = part->appeared && !part->cast;
}
