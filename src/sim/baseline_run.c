/* What the baselines share: rosters, spawning out of view, and clearing up behind the players. */
#include "sim/baseline.h"

#include "director/rules/height.h"
#include "sim/values.h"

static size_t count_own_settings(const struct baseline *baseline)
{
    size_t count = 0;
    while (baseline->settings[count].name)
        count++;
    return count;
}

void baseline_settings(const struct baseline *baseline, bool follows_story,
                       struct setting settings[SETTINGS_MAX + 1])
{
    size_t own = count_own_settings(baseline);
    memcpy(settings, baseline->settings, sizeof baseline->settings);
    for (size_t i = 0; follows_story && i < own; i++) {
        if (baseline->following[i] == FOLLOWS_AS_SIZE)
            settings[own] = (struct setting){"size_power", 1, 0.1, 3};
        else if (baseline->following[i] == FOLLOWS_AS_PEAK)
            settings[own + 1] = (struct setting){"peak_power", 1, 0.1, 3};
    }
    for (size_t i = 0; follows_story && settings[i].name; i++)
        settings[i].start = baseline->story_start[i];
}

static void follow_story(struct baseline_run *run)
{
    const struct baseline *baseline = run->baseline;
    size_t own = count_own_settings(baseline);
    double ratio = height_load(run->sim->rules, sim_wanted_peak(run->sim)) / ORDINARY_LOAD;
    for (size_t i = 0; i < own; i++) {
        if (baseline->following[i] == FOLLOWS_AS_SIZE)
            run->settings[i] = run->given[i] * pow(ratio, run->given[own]);
        else if (baseline->following[i] == FOLLOWS_AS_PEAK) /* the meter goes no higher */
            run->settings[i] =
                lesser(run->given[i] * pow(ratio, run->given[own + 1]), baseline->settings[i].high);
    }
}

struct baseline_run *baseline_new(const struct baseline *baseline, const double *settings,
                                  bool follows_story, struct sim *sim)
{
    const struct catalog *catalog = &sim->rules->catalog;
    struct baseline_run *run = alloc_zeroed(sizeof *run);
    *run = (struct baseline_run){.baseline = baseline,
                                 .given = settings,
                                 .follows_story = follows_story,
                                 .sim = sim,
                                 .rng = {~sim->setup.seed}};
    memcpy(run->settings, settings, count_own_settings(baseline) * sizeof *settings);
    FOR_EACH (const struct catalog_encounter, encounter, &catalog->encounters)
        if (encounter->roster)
            choice_picks(encounter->roster, &sim->lasting, &run->gang);
    if (catalog->law_roster)
        choice_picks(catalog->law_roster, &sim->lasting, &run->law);
    return run;
}

int baseline_notoriety(const struct baseline_run *run)
{
    int level = 0;
    for (int i = 0; i < run->sim->setup.players; i++)
        if (run->sim->players[i].notoriety > level)
            level = run->sim->players[i].notoriety;
    return level;
}

static struct vec draw_place(struct baseline_run *run, const struct player_report *player)
{
    const struct placement *placement = &run->sim->rules->placement;
    double behind =
        atan2(player->facing.y, player->facing.x) + rng_between(&run->rng, 0.2, 0.8) * TURN_RADIANS;
    double distance_m =
        rng_between(&run->rng, placement->min_distance_m, placement->max_distance_m);
    return vec_around(player->pos, behind, distance_m);
}

/* A baseline is part of the game, so it can ask whether a place has ground and a way to a player.
 */
static struct vec choose_place(struct baseline_run *run, const struct player_report *player)
{
    enum { DRAWS_MAX = 32 };
    struct sim *sim = run->sim;
    double longest_m = sim->rules->placement.max_distance_m;
    for (int draws = 1;; draws++) {
        struct vec pos = draw_place(run, player);
        if (!sim->setup.level || draws == DRAWS_MAX)
            return sim_players_ground(sim, pos);
        if (sim_can_stand(sim, &pos, 0) && sim_walk_m(sim, pos, player->pos) <= longest_m)
            return pos;
    }
}

static void spawn(struct baseline_run *run, const struct player_report *player,
                  const char *archetype)
{
    struct command command = {.type = COMMAND_SPAWN, .pos = choose_place(run, player)};
    TEXT_FORMAT(command.npc, "b%d", ++run->made);
    TEXT_SET(command.archetype, archetype);
    TEXT_SET(command.player, player->id);
    TEXT_SET(command.spawner, run->baseline->name);
    sim_carry_out(run->sim, &command);
}

void baseline_send(struct baseline_run *run, const struct frame *frame, const struct list *roster,
                   double threat, double cap)
{
    enum { MISSES_MAX = 8 };
    double players = (double)frame->players.count;
    double room = lesser(threat * players, cap * players - run->live_threat);
    for (int misses = 0; roster->count && misses < MISSES_MAX;) {
        const char *name = roster->items[rng_below(&run->rng, roster->count)];
        const struct archetype *archetype = entry_find(&run->sim->rules->archetypes, name);
        const struct player_report *player =
            frame->players.items[(size_t)run->made % frame->players.count];
        if (archetype->threat <= 0 || archetype->threat > room + 0.5 || player->life == LIFE_DEAD) {
            misses++;
            continue;
        }
        spawn(run, player, name);
        room -= archetype->threat;
        run->live_threat += archetype->threat;
    }
}

void baseline_direct(struct baseline_run *run, const struct frame *frame)
{
    const struct rules *rules = run->sim->rules;
    run->step_s = frame->time_s - run->time_s;
    run->time_s = frame->time_s;
    run->live_threat = 0;
    struct command despawn = {.type = COMMAND_DESPAWN};
    FOR_EACH (const struct npc_report, npc, &frame->npcs) {
        if (npc->id[0] != 'b')
            continue;
        bool near = false;
        FOR_EACH (const struct player_report, player, &frame->players)
            near = near || vec_within(player->pos, npc->pos, rules->placement.despawn_distance_m);
        if (near && npc->alertness != NPC_IDLE)
            run->live_threat +=
                ((const struct archetype *)entry_find(&rules->archetypes, npc->archetype))->threat;
        else
            TEXT_SET(despawn.npc, npc->id);
    }
    if (run->follows_story)
        follow_story(run);
    run->baseline->direct(run, frame);
    /* Last, since the frame points into the game's NPCs. */
    if (despawn.npc[0])
        sim_carry_out(run->sim, &despawn);
}
