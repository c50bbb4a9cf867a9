#include "director/choice/input.h"

#include "director/arbiter/spawner.h"
#include "director/model/view.h"

/* "Never" reads as longer ago than any bound that a designer would write. */
static const double NEVER_S = 1e9;

#define INPUT_WORD(id, word) word,
const char *const input_words[] = {INPUTS(INPUT_WORD) NULL};
#undef INPUT_WORD

static double since_s(const struct world *world, double moment_s)
{
    return moment_s > 0 ? world->clock_s - moment_s : NEVER_S;
}

static double read_value(const struct situation *situation, const char *name, const char *equals)
{
    const struct value *value = table_find(&situation->player->values, name);
    if (!value)
        value = table_find(&situation->world->values, name);
    if (!value)
        return 0;
    return equals ? text_equal(value->text, equals) : value->number;
}

static double read_since_event_s(const struct situation *situation, const char *name)
{
    const struct event_time *own = table_find(&situation->player->event_times, name);
    const struct event_time *shared = table_find(&situation->world->event_times, name);
    return since_s(situation->world, greater(own ? own->at_s : 0, shared ? shared->at_s : 0));
}

static double read_ahead(const struct player *player, const struct location *location)
{
    struct vec heading = vec_length(player->velocity) > 1 ? player->velocity : player->facing;
    return vec_dot(vec_unit(vec_flat(heading)),
                   vec_unit(vec_flat(vec_sub(location->pos, player->location.pos))));
}

/* 1 on the way to the objective, falling to 0 directly away from it. */
static double read_toward(struct world *world, const struct location *from,
                          const struct location *location, const struct objective *objective)
{
    struct location goal = nav_locate(&world->graph, objective->pos, from->area);
    double out_m = nav_route_m(&world->graph, from, location);
    double direct_m = nav_route_m(&world->graph, &goal, from);
    double onward_m = nav_route_m(&world->graph, &goal, location);
    if (direct_m >= NO_BOUND || out_m <= 0)
        return 0;
    return clamp(1 - (out_m + onward_m - direct_m) / (2 * out_m), 0, 1);
}

/* The objective is the one named, or else the one in the blackboard's "objective", or else any. */
static double read_toward_objective(const struct situation *situation,
                                    const struct location *location, const char *name)
{
    double best = 0;
    bool any = !name && read_value(situation, "objective", NULL) == 0;
    FOR_EACH (const struct objective, objective, &situation->world->graph.map->objectives) {
        const char *own = objective->entry.name;
        if (any || (name ? text_equal(name, own) : read_value(situation, "objective", own) != 0))
            best = greater(best, read_toward(situation->world, &situation->player->location,
                                             location, objective));
    }
    return best;
}

static double read_place(const struct situation *situation, enum input input, const char *name)
{
    struct world *world = situation->world;
    const struct player *player = situation->player;
    const struct place *place = situation->place;
    const struct location *location = place ? &place->location : &player->location;
    const struct list *regions = &world->rules->regions;
    switch (input) {
    case INPUT_REGION:
        return regions_distance_m(regions, name, location->pos, location->area) <= 0 ||
               nav_area_is(&world->graph, location, name);
    case INPUT_DISTANCE:
        return name ? greater(0, regions_distance_m(regions, name, location->pos, location->area))
                    : nav_route_m(&world->graph, &player->location, location);
    case INPUT_PLACE_TAG:
        return place && place_has_tag(place, name);
    case INPUT_IN_VIEW:
        return view_watches(world, location, 0) || (place && place->visible);
    case INPUT_AHEAD:
        return read_ahead(player, location);
    case INPUT_OFFERED:
        return place && place->offered;
    case INPUT_PROVEN:
        return place_memory_count(world, TRACE_WALKED, location) > 0;
    case INPUT_FAILURES:
        return place_memory_count(world, TRACE_FAILED, location);
    case INPUT_USES:
        return place_memory_count(world, TRACE_USED, location);
    case INPUT_LOSSES:
        return place_memory_count(world, TRACE_LOSS, location);
    case INPUT_DANGER:
        return influence_at(world, location).danger;
    case INPUT_HEADING:
        return influence_at(world, location).heading;
    default:
        return read_toward_objective(situation, location, name);
    }
}

static double read_group(const struct situation *situation, enum input input, const char *name)
{
    const struct group *group = situation->group;
    const struct arc_state *arc = &group->arc;
    switch (input) {
    case INPUT_PLAYERS:
        return (double)group->members.count;
    case INPUT_PHASE:
        return text_equal(arc->phase, name);
    case INPUT_PHASE_TIME:
        return situation->world->clock_s - arc->entered_s;
    case INPUT_OVER_TARGET:
        return situation->player->meters.intensity - group->phase->target_intensity;
    case INPUT_PEAK_INTENSITY:
        return arc->peak_intensity;
    case INPUT_ATTACKERS:
        return group->census.attackers;
    case INPUT_QUIET:
        return since_s(situation->world, arc->fought_s);
    case INPUT_WINS:
        return arc->wins;
    default:
        return read_place(situation, input, name);
    }
}

double input_read(const struct situation *situation, enum input input, const char *name,
                  const char *equals)
{
    const struct player *player = situation->player;
    const struct option_history *history = situation->history;
    switch (input) {
    case INPUT_INTENSITY:
        return player->meters.intensity;
    case INPUT_TENSION:
        return player->meters.tension;
    case INPUT_THREAT:
        return player->meters.threat;
    case INPUT_LOAD:
        return player->meters.load;
    case INPUT_NOTORIETY:
        return player->notoriety;
    case INPUT_RESOURCE:
        return player_resource_share(player, name);
    case INPUT_DEFENSES:
        return player->defenses;
    case INPUT_SPEED:
        return vec_length(player->velocity);
    case INPUT_TAG:
        return player_has_tag(player, name);
    case INPUT_VALUE:
        return read_value(situation, name, equals);
    case INPUT_SINCE_EVENT:
        return read_since_event_s(situation, name);
    case INPUT_SINCE_RUN:
        return since_s(situation->world, history ? history->ran_s : 0);
    case INPUT_RUNS:
        return history ? history->runs : 0;
    default:
        return read_group(situation, input, name);
    }
}

static bool needs_name(enum input input)
{
    return input == INPUT_RESOURCE || input == INPUT_TAG || input == INPUT_VALUE ||
           input == INPUT_SINCE_EVENT || input == INPUT_REGION || input == INPUT_PHASE ||
           input == INPUT_PLACE_TAG;
}

static void check_region_label(const char *name, const struct entry *entry,
                               const struct rules *rules, struct findings *findings)
{
    struct list labels = {0};
    FOR_EACH (const struct region, region, &rules->regions)
        findings_list_labels(findings, &labels, &region->entry, &region->tags);
    FOR_EACH (const struct map_area, area, &rules->map.areas)
        findings_list_labels(findings, &labels, &area->entry, &area->tags);
    FOR_EACH (const char, label, &labels)
        if (text_equal(label, name))
            return;
    findings_warn(findings, entry, "name", "no region has the name or tag \"%s\"%s", name,
                  findings->suggest(&labels, name, findings->arena));
}

void input_check(enum input input, const char *name, const struct entry *entry,
                 const struct rules *rules, struct findings *findings)
{
    if (!name) {
        if (needs_name(input))
            findings_error(findings, entry, NULL, "the input %s needs a name", input_words[input]);
    } else if (input == INPUT_RESOURCE && !entry_find(&rules->resources, name)) {
        if (rules->resources.count || findings_trust(findings, &rules->entry, "resources"))
            findings_error(findings, entry, "name", "\"%s\" is not in resources%s", name,
                           findings_suggest(findings, &rules->resources, name));
    } else if (input == INPUT_PHASE && !names_have(&rules->arc.order, name)) {
        if (findings_trust(findings, &rules->arc.entry, "order"))
            findings_error(findings, entry, "name", "\"%s\" is not in arc.order%s", name,
                           entry_find(&rules->arc.phases, name)
                               ? ""
                               : findings_suggest(findings, &rules->arc.phases, name));
    } else if (input == INPUT_REGION || input == INPUT_DISTANCE) {
        check_region_label(name, entry, rules, findings);
    }
}

/* A level exists if some spawner would set it. */
static int top_notoriety(const struct rules *rules)
{
    struct override next = {.action = OVERRIDE_SET_NOTORIETY, .value = 1};
    FOR_EACH (const struct spawner_setup, setup, &rules->spawners)
        while (setup->settings && setup->kind->takes && setup->kind->takes(setup->settings, &next))
            next.value++;
    return (int)next.value - 1;
}

struct input_range input_range(const struct rules *rules, enum input input, bool first_run)
{
    switch (input) {
    case INPUT_INTENSITY:
    case INPUT_TENSION:
    case INPUT_RESOURCE:
    case INPUT_DEFENSES:
    case INPUT_PEAK_INTENSITY:
    case INPUT_DANGER:
    case INPUT_HEADING:
    case INPUT_TOWARD_OBJECTIVE:
        return (struct input_range){0, 1, false};
    case INPUT_OVER_TARGET:
    case INPUT_AHEAD:
        return (struct input_range){-1, 1, false};
    case INPUT_TAG:
    case INPUT_REGION:
    case INPUT_PHASE:
    case INPUT_IN_VIEW:
    case INPUT_PROVEN:
        return (struct input_range){0, 1, true};
    case INPUT_PLACE_TAG:
    case INPUT_OFFERED:
        return (struct input_range){0, !first_run, true};
    case INPUT_RUNS:
        return (struct input_range){0, first_run ? 0 : NO_BOUND, true};
    case INPUT_SINCE_RUN:
        return (struct input_range){first_run ? NEVER_S : 0, NO_BOUND, false};
    case INPUT_NOTORIETY:
        return (struct input_range){0, top_notoriety(rules), true};
    case INPUT_PLAYERS:
        return (struct input_range){1, NO_BOUND, true};
    case INPUT_VALUE:
        return (struct input_range){-NO_BOUND, NO_BOUND, false};
    default:
        return (struct input_range){0, NO_BOUND, false};
    }
}
