/* Each input in choice/input.h has a function here that is named read_ and its word. */
/* One reading of one input. */
#include "director/model/situation.h"

#include "director/model/finder.h"
#include "director/model/place.h"
#include "director/model/turf.h"
#include "director/model/view.h"
#include "director/space/influence.h"
#include "director/space/region.h"

struct query {
    const struct situation *at;
    const char *name, *equals;
    const struct location *location; /* of the place being weighed, or else of the player */
};

static double since_s(const struct query *query, double moment_s)
{
    return moment_s > 0 ? query->at->tick->clock_s - moment_s : NEVER_S;
}

static double blackboard_read(const struct situation *situation, const char *name,
                              const char *equals)
{
    const struct value *value = table_find(&situation->player->values, name);
    if (!value)
        value = table_find(&situation->actors->values, name);
    if (!value) {
        const struct config_value *standing = entry_find(&situation->actors->rules->values, name);
        return standing && !equals ? standing->number : 0;
    }
    return equals ? text_equal(value->text, equals) : value->number;
}

static int count_traces(const struct query *query, enum trace_kind kind)
{
    return place_memory_count(&query->at->scene->places, kind, query->location,
                              query->at->tick->clock_s);
}

static double read_none(const struct query *query)
{
    (void)query;
    return 0;
}

static double read_intensity(const struct query *query)
{
    return query->at->player->meters.intensity;
}

static double read_tension(const struct query *query)
{
    return query->at->player->meters.tension;
}

static double read_threat(const struct query *query)
{
    return query->at->player->meters.threat;
}

static double read_load(const struct query *query)
{
    return query->at->player->meters.load;
}

static double read_notoriety(const struct query *query)
{
    const struct player *player = query->at->player;
    return query->name ? player_wanted(player, query->name)->level : player->notoriety;
}

static double read_resource(const struct query *query)
{
    return player_resource_share(query->at->player, query->name);
}

static double read_defenses(const struct query *query)
{
    return query->at->player->defenses;
}

static double read_speed_mps(const struct query *query)
{
    return vec_length(query->at->player->velocity);
}

static double read_tag(const struct query *query)
{
    return player_has_tag(query->at->player, query->name);
}

static double read_value(const struct query *query)
{
    return blackboard_read(query->at, query->name, query->equals);
}

/* Of the encounter that the query names, in the whole world. */
static const struct run_history *named_history(const struct query *query)
{
    static const struct run_history never = {0};
    const struct run_history *history = table_find(&query->at->actors->run_histories, query->name);
    return history ? history : &never;
}

static double read_outcome(const struct query *query)
{
    const char *outcome = named_history(query)->outcome;
    return query->equals ? text_equal(outcome, query->equals) : outcome[0] != '\0';
}

static double walk_to_mate_m(const void *situation, const struct player *other)
{
    const struct situation *at = situation;
    if (other == at->player || other->life != LIFE_ALIVE)
        return INFINITY;
    return nav_route_m(&at->scene->graph, &at->player->location, &other->location);
}

/* Someone who plays alone has nobody to stray from. */
static double read_isolation_m(const struct query *query)
{
    const struct situation *at = query->at;
    const struct player *mate =
        find_nearest_player_by(at->actors, at->player->location.pos, walk_to_mate_m, at);
    return mate ? lesser(walk_to_mate_m(at, mate), FAR_M) : 0;
}

static double read_since_run_s(const struct query *query)
{
    if (query->name)
        return since_s(query, named_history(query)->began_s);
    return since_s(query, query->at->history ? query->at->history->ran_s : 0);
}

static double read_runs(const struct query *query)
{
    if (query->name)
        return named_history(query)->runs;
    return query->at->history ? query->at->history->runs : 0;
}

static double read_region(const struct query *query)
{
    return scene_is_in(query->at->scene, &query->at->actors->rules->regions, query->location,
                       query->name);
}

static double read_owner(const struct query *query)
{
    const struct actors *actors = query->at->actors;
    const char *owner =
        query->name ? turf_owner_of(actors, query->name) : turf_owner_at(actors, query->location);
    return query->equals ? text_equal(owner, query->equals) : owner[0] != '\0';
}

static double read_players(const struct query *query)
{
    return (double)query->at->group->members.count;
}

static double read_phase(const struct query *query)
{
    return text_equal(query->at->group->arc.phase, query->name);
}

static double read_phase_s(const struct query *query)
{
    return query->at->tick->clock_s - query->at->group->arc.entered_s;
}

static double read_over_target(const struct query *query)
{
    const struct group *group = query->at->group;
    double own = group->phase->target_intensity;
    return query->at->player->meters.intensity - (own > 0 ? own : group->target);
}

static double read_target_intensity(const struct query *query)
{
    return query->at->group->target;
}

static double read_story_peak(const struct query *query)
{
    return query->at->group->story_height;
}

static double read_fight_done(const struct query *query)
{
    const struct group *group = query->at->group;
    return group->fight.began_s > 0 && group->fight.done &&
           group->owed_s < group_decided_s(query->at->tick, group);
}

static double read_new_fight(const struct query *query)
{
    return query->at->group->fight.began_s > query->at->group->arc.entered_s;
}

static double read_rested(const struct query *query)
{
    return query->at->group->rested;
}

static double read_peak_intensity(const struct query *query)
{
    return query->at->group->arc.peak_intensity;
}

static double read_attackers(const struct query *query)
{
    return query->at->group->census.attackers;
}

static double read_quiet_s(const struct query *query)
{
    return since_s(query, query->at->group->arc.fought_s);
}

static double read_wins(const struct query *query)
{
    return query->at->group->arc.wins;
}

static double read_place_tag(const struct query *query)
{
    return query->at->place && place_has_tag(query->at->place, query->name);
}

static double read_in_view(const struct query *query)
{
    const struct place *place = query->at->place;
    if (place && (place->visible || place->hidden))
        return place->visible;
    return view_watches(query->at->actors, query->location, 0);
}

static double read_offered(const struct query *query)
{
    return query->at->place && query->at->place->offered;
}

static double read_proven(const struct query *query)
{
    return count_traces(query, TRACE_WALKED) > 0;
}

static double read_failures(const struct query *query)
{
    const struct place *place = query->at->place;
    if (place && !place_is_guess(place))
        return place_memory_count_failures_at(&query->at->scene->places, query->location,
                                              query->at->tick->clock_s);
    return count_traces(query, TRACE_FAILED);
}

static double read_uses(const struct query *query)
{
    return count_traces(query, TRACE_USED);
}

static double read_losses(const struct query *query)
{
    return count_traces(query, TRACE_LOSS);
}

static double read_danger(const struct query *query)
{
    return influence_at(&query->at->scene->influences, query->location).danger;
}

static double read_heading(const struct query *query)
{
    return influence_at(&query->at->scene->influences, query->location).heading;
}

static double read_since_event_s(const struct query *query)
{
    const struct event_time *own = table_find(&query->at->player->event_times, query->name);
    const struct event_time *shared = table_find(&query->at->actors->event_times, query->name);
    return since_s(query, greater(own ? own->at_s : 0, shared ? shared->at_s : 0));
}

static double read_distance_m(const struct query *query)
{
    const struct location *to = query->location;
    if (!query->name)
        return nav_route_m(&query->at->scene->graph, &query->at->player->location, to);
    const struct nav_graph *graph = &query->at->scene->graph;
    double nearest_m =
        regions_distance_m(&query->at->actors->rules->regions, query->name, to->pos, to->area);
    FOR_EACH (const struct map_area, area, &graph->map->areas)
        if (text_equal(area->entry.name, query->name) || names_have(&area->tags, query->name))
            nearest_m = lesser(nearest_m, vec_distance(area->pos, to->pos) - area->radius_m);
    return greater(0, nearest_m);
}

static double read_ahead(const struct query *query)
{
    const struct player *player = query->at->player;
    struct vec heading = vec_length(player->velocity) > 1 ? player->velocity : player->facing;
    return vec_dot(vec_unit(vec_flat(heading)),
                   vec_unit(vec_flat(vec_sub(query->location->pos, player->location.pos))));
}

/* 1 on the way to the objective, falling to 0 directly away from it. */
static double nearness_to_way(struct nav_graph *graph, const struct location *from,
                              const struct location *location, const struct objective *objective)
{
    struct location goal = nav_locate(graph, objective->pos, from->area);
    double out_m = nav_route_m(graph, from, location);
    double direct_m = nav_route_m(graph, &goal, from);
    double onward_m = nav_route_m(graph, &goal, location);
    if (direct_m >= NO_BOUND || out_m <= 0)
        return 0;
    return clamp(1 - (out_m + onward_m - direct_m) / (2 * out_m), 0, 1);
}

/* The objective is the one named, or else the one in the blackboard's "objective", or else any. */
static double read_toward_objective(const struct query *query)
{
    const struct situation *at = query->at;
    struct nav_graph *graph = &at->scene->graph;
    double best = 0;
    bool any = !query->name && blackboard_read(at, "objective", NULL) == 0;
    FOR_EACH (const struct objective, objective, &graph->map->objectives) {
        const char *own = objective->entry.name;
        if (any || (query->name ? text_equal(query->name, own)
                                : blackboard_read(at, "objective", own) != 0))
            best = greater(
                best, nearness_to_way(graph, &at->player->location, query->location, objective));
    }
    return best;
}

static double read_input(const struct situation *situation, enum input input, const char *name,
                         const char *equals)
{
#define INPUT_READER(id, word, scale, needs_name) read_##word,
    static double (*const readers[])(const struct query *query) = {INPUTS(INPUT_READER)};
    const struct place *place = situation->place;
    struct query query = {situation, name, equals,
                          place ? &place->location : &situation->player->location};
    return readers[input](&query);
}

struct situation situation_of(const struct actors *actors, struct scene *scene,
                              const struct group *group, const struct player *player)
{
    return (struct situation){
        .tick = actors->tick,
        .considerations = &actors->rules->considerations,
        .styles = &actors->rules->styles,
        .histories = &player->option_histories,
        .group_histories = &group->option_histories,
        .read = read_input,
        .actors = actors,
        .scene = scene,
        .group = group,
        .player = player,
    };
}

struct situation group_situation(const struct actors *actors, struct scene *scene,
                                 const struct group *group)
{
    return situation_of(actors, scene, group, group_lead(group));
}
