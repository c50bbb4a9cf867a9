#include "director/pacing/journeys.h"

#include "director/model/commands.h"
#include "director/model/verdict.h"

/* One that reaches its fight within the first time is prompt, and past the second, late. */
static const double PROMPT_S = 4, LATE_S = 8;
/* How far one late attacker brings the distances in, and one prompt attacker lets them out. */
static const double CLOSER = 0.35, FURTHER = 0.01;
/* Less than this is no progress. */
static const double GAIN_M = 1.5;

static bool is_lost(const struct actors *actors, const struct npc *npc)
{
    const struct journey *journey = &npc->journey;
    double lost_s = actors->rules->placement.lost_s;
    /* One that has not stirred may still be making its entrance. */
    return lost_s > 0 && actors->tick->clock_s - journey->gained_s > lost_s &&
           !vec_within(vec_flat(npc->location.pos), vec_flat(journey->from), GAIN_M);
}

static void end_journey(const struct tick *tick, struct scene *scene, struct npc *npc)
{
    struct journey *journey = &npc->journey;
    struct place_memory *places = &scene->places;
    double taken_s = tick->clock_s - journey->began_s;
    if (!journey->ended && (taken_s > LATE_S || npc->lost)) {
        struct location start = nav_locate_beside(&scene->graph, journey->from, &npc->location);
        place_memory_note(places, TRACE_LATE, &start, tick->clock_s);
        places->closeness = lesser(1, places->closeness + CLOSER);
    } else if (!journey->ended && npc->alertness == NPC_COMBAT && taken_s <= PROMPT_S) {
        places->closeness = greater(0, places->closeness - FURTHER);
    }
    journey->ended = true;
}

static void call_off(struct actors *actors, struct npc *npc)
{
    const struct player *player = npc->sent_player;
    struct refusal why = {"lost", "placement.lost_s",
                          "an attacker is not finding its way, so it is called off"};
    verdicts_add(actors, &(struct verdict){.spawner = npc->mission.spawner,
                                           .group = player->group->id,
                                           .subject = player->id,
                                           .outcome = why});
    command_call_off(actors, npc);
}

static void note_progress(const struct actors *actors, struct npc *npc)
{
    struct journey *journey = &npc->journey;
    double left_m = nav_route_within_m(actors->graph, &npc->sent_player->location, &npc->location,
                                       actors->rules->placement.despawn_distance_m);
    if (journey->gained_s == 0 || left_m < journey->nearest_m - GAIN_M ||
        npc->alertness == NPC_COMBAT) {
        journey->nearest_m = left_m;
        journey->gained_s = actors->tick->clock_s;
    }
}

/* One that has been in the fight is left to hunt, since calling it off would undo that fight. */
static void follow(struct actors *actors, struct scene *scene, struct npc *npc)
{
    bool fights = npc->alertness == NPC_COMBAT;
    if (npc->sent_player)
        note_progress(actors, npc);
    npc->lost = !fights && (npc->sent_player ? is_lost(actors, npc) : npc->lost);
    if (npc->journey.from_placement && (fights || npc->lost || !npc->sent_player))
        end_journey(actors->tick, scene, npc);
    if (npc->lost && npc->sent_player && npc->hurt_s == 0 && npc->journey.may_be_replaced)
        call_off(actors, npc);
}

void journeys_follow(struct actors *actors, struct scene *scene)
{
    if (!scene_has_walls(scene))
        return;
    FOR_EACH (struct npc, npc, &actors->armed)
        if (npc->presence == NPC_ALIVE && npc->journey.began_s > 0 && !npc->scripted && !npc->stays)
            follow(actors, scene, npc);
}
