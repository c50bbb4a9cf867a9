/* What the baselines share: rosters, spawning out of view, and clearing up behind the players. */
#include "sim/baseline.h"

struct rival *rival_new(const struct baseline *baseline, const double *settings, struct sim *sim)
{
    const struct catalog *catalog = &sim->rules->catalog;
    struct rival *rival = alloc_zeroed(sizeof *rival);
    *rival = (struct rival){
        .baseline = baseline, .settings = settings, .sim = sim, .rng = {~sim->setup.seed}};
    FOR_EACH (const struct catalog_encounter, encounter, &catalog->encounters)
        choice_picks(encounter->roster, &sim->lasting, &rival->gang);
    if (catalog->law_roster)
        choice_picks(catalog->law_roster, &sim->lasting, &rival->law);
    return rival;
}

int rival_notoriety(const struct rival *rival)
{
    int level = 0;
    for (int i = 0; i < rival->sim->setup.players; i++)
        if (rival->sim->players[i].notoriety > level)
            level = rival->sim->players[i].notoriety;
    return level;
}

static void spawn(struct rival *rival, const struct player_report *player, const char *archetype)
{
    const struct placement *placement = &rival->sim->rules->placement;
    double behind = atan2(player->facing.y, player->facing.x) +
                    rng_between(&rival->rng, 0.2, 0.8) * TURN_RADIANS;
    double distance_m =
        rng_between(&rival->rng, placement->min_distance_m, placement->max_distance_m);
    struct command command = {.type = COMMAND_SPAWN,
                              .pos = vec_around(player->pos, behind, distance_m)};
    TEXT_FORMAT(command.npc, "b%d", ++rival->made);
    TEXT_SET(command.archetype, archetype);
    TEXT_SET(command.player, player->id);
    sim_carry_out(rival->sim, &command);
}

void rival_send(struct rival *rival, const struct frame *frame, const struct list *roster,
                double threat, double cap)
{
    enum { MISSES_MAX = 8 };
    double players = (double)frame->players.count;
    double room = lesser(threat * players, cap * players - rival->live_threat);
    for (int misses = 0; roster->count && misses < MISSES_MAX;) {
        const char *name = roster->items[rng_below(&rival->rng, roster->count)];
        const struct archetype *archetype = entry_find(&rival->sim->rules->archetypes, name);
        const struct player_report *player =
            frame->players.items[(size_t)rival->made % frame->players.count];
        if (archetype->threat <= 0 || archetype->threat > room + 0.5 || player->life == LIFE_DEAD) {
            misses++;
            continue;
        }
        spawn(rival, player, name);
        room -= archetype->threat;
        rival->live_threat += archetype->threat;
    }
}

void rival_direct(struct rival *rival, const struct frame *frame)
{
    const struct rules *rules = rival->sim->rules;
    rival->step_s = frame->time_s - rival->time_s;
    rival->time_s = frame->time_s;
    rival->live_threat = 0;
    struct command despawn = {.type = COMMAND_DESPAWN};
    FOR_EACH (const struct npc_report, npc, &frame->npcs) {
        if (npc->id[0] != 'b')
            continue;
        bool near = false;
        FOR_EACH (const struct player_report, player, &frame->players)
            near = near || vec_within(player->pos, npc->pos, rules->placement.despawn_distance_m);
        if (near && npc->alertness != NPC_IDLE)
            rival->live_threat +=
                ((const struct archetype *)entry_find(&rules->archetypes, npc->archetype))->threat;
        else
            TEXT_SET(despawn.npc, npc->id);
    }
    rival->baseline->direct(rival, frame);
    /* Last, since the frame points into the game's NPCs. */
    if (despawn.npc[0])
        sim_carry_out(rival->sim, &despawn);
}
