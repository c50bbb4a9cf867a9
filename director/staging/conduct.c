#include "director/staging/conduct.h"

#include "director/model/commands.h"
#include "director/staging/venue.h"

/* A group has reached a stop within half of its radius, or within this. */
static const double ARRIVED_M = 8;
static const double PROGRESS_M = 1;

static const struct npc *rival_of(const struct actors *actors, const struct run *run,
                                  const struct part *own, const struct npc *npc)
{
    const struct npc *nearest = NULL;
    FOR_EACH (const struct part, part, &run->parts) {
        const struct npc *other =
            part->side && part->side != own->side ? part_npc(actors, part) : NULL;
        if (!other || other->presence != NPC_ALIVE)
            continue;
        if (text_equal(npc->order.target, other->id))
            return other;
        if (!nearest || vec_distance(other->location.pos, npc->location.pos) <
                            vec_distance(nearest->location.pos, npc->location.pos))
            nearest = other;
    }
    return nearest;
}

void conduct_sides(struct actors *actors, const struct run *run, const char *style)
{
    FOR_EACH (const struct part, part, &run->parts) {
        struct npc *npc = part->side ? part_npc(actors, part) : NULL;
        const struct npc *rival =
            npc && !npc->target_player ? rival_of(actors, run, part, npc) : NULL;
        if (rival && !text_equal(npc->order.target, rival->id))
            command_order(npc, order_against(rival, style));
    }
}

/* Puts the run's place at the middle of its members. False if it has none in the world. */
static bool gather(const struct spawner *spawner, struct run *run)
{
    const struct npc *last = NULL;
    struct vec sum = {0};
    int count = 0;
    FOR_EACH (const struct part, part, &run->parts) {
        const struct npc *npc = part_npc(spawner->actors, part);
        if (npc) {
            last = npc;
            sum = vec_add(sum, npc->location.pos);
            count++;
        }
    }
    if (last)
        run->place =
            nav_locate_beside(&spawner->scene->graph, vec_scale(sum, 1.0 / count), &last->location);
    return last != NULL;
}

static void move_record(const struct spawner *spawner, struct run *run, const struct venue *stop,
                        double step_m)
{
    struct vec way = vec_sub(stop->center.pos, run->place.pos);
    struct vec pos =
        vec_add(run->place.pos, vec_scale(vec_unit(way), lesser(step_m, vec_length(way))));
    run->place = nav_locate_beside(&spawner->scene->graph, pos, &run->place);
}

/* One who has stopped to fight is told again once the fight is over. */
static void send_on(const struct spawner *spawner, const struct run *run, const struct venue *stop,
                    const char *style)
{
    FOR_EACH (struct part, part, &run->parts) {
        struct npc *npc = part_npc(spawner->actors, part);
        if (!npc || npc->despawned_s > 0 || npc->alertness == NPC_COMBAT)
            continue;
        if (npc->presence == NPC_ALIVE)
            command_keep(npc);
        if (part->fought || npc->order.name != ORDER_TRAVEL ||
            !vec_within(npc->order.pos, stop->center.pos, PROGRESS_M))
            command_order(npc, order_at(ORDER_TRAVEL, stop->center.pos, style));
        part->fought = false;
    }
}

static bool find_stop(const struct spawner *spawner, const struct run *run,
                      const struct list *route, struct venue *stop)
{
    return (size_t)run->leg < route->count &&
           venue_find(spawner->rules, &spawner->scene->graph,
                      ((const struct config_value *)route->items[run->leg])->text, stop);
}

/* False once the last stop has been reached. */
static bool note_progress(const struct spawner *spawner, struct run *run, const struct list *route,
                          struct venue *stop)
{
    double gap_m = vec_length(vec_flat(vec_sub(stop->center.pos, run->place.pos)));
    if (run->gap_m == 0 || gap_m < run->gap_m - PROGRESS_M) {
        run->gap_m = gap_m;
        run->stirred_s = spawner->tick->clock_s;
    }
    if (gap_m > greater(ARRIVED_M, stop->radius_m / 2))
        return true;
    if (!locations_share_space(&run->place, &stop->center))
        run->place = stop->center;
    run->leg++;
    run->gap_m = 0;
    return find_stop(spawner, run, route, stop);
}

void conduct_skip(const struct spawner *spawner, struct run *run, const struct list *route,
                  double way_m)
{
    struct venue stop;
    bool goes_on = !gather(spawner, run) && find_stop(spawner, run, route, &stop);
    while (goes_on && way_m > 0) {
        double leg_m = vec_distance(run->place.pos, stop.center.pos);
        int leg = run->leg;
        move_record(spawner, run, &stop, way_m);
        way_m -= leg_m;
        goes_on = note_progress(spawner, run, route, &stop) && run->leg > leg;
    }
}

enum journey_state conduct_journey(const struct spawner *spawner, struct run *run,
                                   const struct itinerary *itinerary, double elapsed_s)
{
    struct venue stop;
    if (!find_stop(spawner, run, itinerary->route, &stop))
        return JOURNEY_ARRIVED;
    bool embodied = gather(spawner, run);
    if (!embodied && spawner->actors->present.count)
        move_record(spawner, run, &stop, itinerary->speed_mps * elapsed_s);
    if (!spawner->actors->present.count)
        return JOURNEY_AFAR;
    if (!note_progress(spawner, run, itinerary->route, &stop))
        return JOURNEY_ARRIVED;

    double near_m = embodied ? runs_leave_m(spawner->rules) : runs_wake_m(spawner->rules);
    if (run_distance_m(spawner->actors, run) <= near_m) {
        send_on(spawner, run, &stop, itinerary->style);
        return JOURNEY_NEAR;
    }
    FOR_EACH (const struct part, part, &run->parts) {
        struct npc *npc = part_npc(spawner->actors, part);
        if (npc)
            command_dismiss(spawner->actors, npc);
    }
    return JOURNEY_AFAR;
}
