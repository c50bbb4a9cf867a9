#include "sim/values.h"

#include "director/rules/height.h"

/* The game has these of itself, unless its figures give them. */
static const char *const own_values[] = {"hour", "objective", NULL};
/* It has these too, for a config that lists them in its values. */
static const char *const optional_values[] = {"day", "wealth", NULL};

static bool is_asked_for(const struct rules *rules, const char *name)
{
    return text_index(optional_values, name) >= 0 && entry_find(&rules->values, name);
}

bool sim_gives_value(const struct game_params *params, const struct rules *rules, const char *name)
{
    return entry_find(&params->values, name) || text_index(own_values, name) >= 0 ||
           is_asked_for(rules, name);
}

static struct value_report value_now(const struct sim *sim, const char *name)
{
    const struct value_curve *curve = entry_find(&sim->setup.params->values, name);
    struct value_report value = {.name = name};
    if (curve)
        value.number = curve_weight(&curve->points, sim->time_s);
    else if (text_equal(name, "hour"))
        value.number = fmod(12 + 24 * sim->time_s / sim->setup.params->day_s, 24);
    else if (text_equal(name, "day"))
        value.number = floor(sim->time_s / sim->setup.params->day_s);
    else if (text_equal(name, "wealth"))
        value.number = sim->setup.params->wealth_per_day * sim->time_s / sim->setup.params->day_s;
    else if (text_equal(name, "objective") && sim->trip.site)
        value = (struct value_report){name, sim->trip.site->name, 1};
    return value;
}

static void report(struct sim *sim, const char *name, struct frame *frame)
{
    struct value_report *value = arena_take(&sim->passing, sizeof *value);
    *value = value_now(sim, name);
    list_push_in(&sim->passing, &frame->values, value);
}

void sim_values_report(struct sim *sim, struct frame *frame)
{
    const struct list *curves = &sim->setup.params->values;
    for (const char *const *name = own_values; *name; name++)
        if (!entry_find(curves, *name))
            report(sim, *name, frame);
    for (const char *const *name = optional_values; *name; name++)
        if (is_asked_for(sim->rules, *name) && !entry_find(curves, *name))
            report(sim, *name, frame);
    FOR_EACH (const struct entry, curve, curves)
        report(sim, curve->name, frame);
}

static double story_position(const struct sim *sim)
{
    const struct story *story = height_story(sim->rules);
    return !story || story_follows_time(story) ? sim->time_s
                                               : value_now(sim, story->follows).number;
}

double sim_wanted_peak(const struct sim *sim)
{
    return height_scaled(height_authored(sim->rules, NULL, story_position(sim)),
                         sim->setup.difficulty);
}

double sim_wanted_rest_s(const struct sim *sim)
{
    const struct story *story = height_story(sim->rules);
    return story ? story_rest_at(story, story_position(sim)) : 0;
}
