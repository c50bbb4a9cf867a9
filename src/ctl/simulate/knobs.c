#include "ctl/simulate/knobs.h"

#include "director/rules/height.h"
#include "json/json_out.h"

static const double SHORT_REST_S = 25, LONG_REST_S = 100;

/* One turn of the knobs. */
struct edit {
    const struct config *config;
    const struct rules *rules;
    json_t *keys, *changes;
};

struct knob {
    enum knob_kind kind;
    struct setting setting;
    void (*turn)(struct edit *edit, double factor);
};

static json_t *hundredths(double number)
{
    return json_rounded(round(number * 100) / 100);
}

/* Takes the value. `path` ends with NULL. */
static void set_key(struct edit *edit, const char *const *path, json_t *value)
{
    char key[PATH_SIZE] = "";
    json_t *old = edit->config->effective;
    for (const char *const *step = path; *step; step++) {
        old = json_object_get(old, *step);
        text_format(key + strlen(key), sizeof key - strlen(key), "%s%s", key[0] ? "." : "", *step);
    }
    if (json_equal(old, value) ||
        (json_is_number(old) && json_number_value(old) == json_number_value(value))) {
        json_decref(value);
        return;
    }
    json_t *holder = edit->keys;
    for (; path[1]; path++) {
        if (!json_object_get(holder, *path))
            json_put(holder, *path, json_object());
        holder = json_object_get(holder, *path);
    }
    json_put(holder, *path, value);
    json_array_append_new(edit->changes,
                          json_pack("{sosO?sO}", "key", json_text(key), "from", old, "to", value));
}

#define SET_KEY(edit, value, ...) set_key(edit, (const char *[]){__VA_ARGS__, NULL}, value)

static json_t *scaled_length(struct span length_s, double factor, double least_s)
{
    json_t *low = hundredths(clamp(length_s.low * factor, least_s, DAY_S));
    if (length_s.low == length_s.high)
        return low;
    return json_pack("[oo]", low, hundredths(clamp(length_s.high * factor, least_s, DAY_S)));
}

static void scale_phase(struct edit *edit, const struct phase *phase, double factor)
{
    if (!phase)
        return;
    const char *name = phase->entry.name;
    SET_KEY(edit, scaled_length(phase->min_s, factor, 0), "arc", "phases", name, "min_s");
    SET_KEY(edit, scaled_length(phase->max_s, factor, 0.1), "arc", "phases", name, "max_s");
}

static bool story_times_rests(const struct rules *rules)
{
    return rules->story && rules->story->rests_s.count;
}

static json_t *scaled_points(const struct list *points, double (*scale)(double, double),
                             double factor)
{
    json_t *out = json_array();
    FOR_EACH (const struct config_value, point, points)
        json_array_append_new(out, json_pack("[oo]", json_rounded(point->span.low),
                                             hundredths(scale(point->span.high, factor))));
    return out;
}

static double rest_scaled(double rest_s, double factor)
{
    return lesser(round(rest_s * factor), DAY_S);
}

/* The director picks a rest's length within its bounds, so a bound that is far off does nothing. */
static void press_rest(struct edit *edit, const struct phase *rest, double factor)
{
    double low_s =
        factor > 1 ? greater(rest->min_s.high, SHORT_REST_S) * factor : rest->min_s.low * factor;
    double high_s = factor > 1 ? greater(rest->max_s.high, 1.5 * low_s)
                               : lesser(rest->max_s.high, LONG_REST_S) * factor;
    high_s = clamp(round(greater(high_s, low_s)), 1, DAY_S);
    SET_KEY(edit, json_rounded(lesser(round(low_s), high_s)), "arc", "phases", rest->entry.name,
            "min_s");
    SET_KEY(edit, json_rounded(high_s), "arc", "phases", rest->entry.name, "max_s");
}

/* The arc's last rest. If the story times it, its bounds only have to make way. */
static void turn_rest(struct edit *edit, double factor)
{
    const struct rules *rules = edit->rules;
    const struct phase *last = NULL;
    for (size_t i = 0; i < rules->arc.order.count; i++)
        last = phase_at(&rules->arc, i)->rest ? phase_at(&rules->arc, i) : last;
    if (!last)
        return;
    if (!story_times_rests(rules)) {
        press_rest(edit, last, factor);
        return;
    }
    SET_KEY(edit, scaled_points(&rules->story->rests_s, rest_scaled, factor), "story", "rests_s");
    SET_KEY(edit, scaled_length(factor > 1 ? last->max_s : last->min_s, factor, 0), "arc", "phases",
            last->entry.name, factor > 1 ? "max_s" : "min_s");
}

/* The first phase that neither rests nor fights. */
static void turn_lead_in(struct edit *edit, double factor)
{
    const struct arc *arc = &edit->rules->arc;
    const struct phase *first = NULL;
    for (size_t i = arc->order.count; i-- > 0;)
        if (!phase_at(arc, i)->rest && !phase_is_fighting(arc, phase_at(arc, i)))
            first = phase_at(arc, i);
    if (!story_times_rests(edit->rules))
        scale_phase(edit, first, factor);
}

static void turn_threat(struct edit *edit, double factor)
{
    SET_KEY(edit, hundredths(clamp(edit->rules->pacing.threat * factor, 0.01, 1e6)), "pacing",
            "threat");
}

static void turn_caution(struct edit *edit, double factor)
{
    SET_KEY(edit, hundredths(lesser(edit->rules->pacing.caution * factor, 10)), "pacing",
            "caution");
}

static void turn_top_ups(struct edit *edit, double factor)
{
    struct span most = edit->rules->pacing.top_ups;
    SET_KEY(edit,
            json_pack("[ii]", (int)lesser(round(most.low * factor), 1000),
                      (int)lesser(round(most.high * factor), 1000)),
            "pacing", "top_ups");
}

static void turn_rout_load(struct edit *edit, double factor)
{
    SET_KEY(edit, hundredths(clamp(edit->rules->pacing.rout_load * factor, 0.01, 100)), "pacing",
            "rout_load");
}

/* Heights are changed where the config has them, so that a story keeps its shape. */
static void turn_heights(struct edit *edit, double factor)
{
    const struct rules *rules = edit->rules;
    const struct story *story = height_story(rules);
    if (story) {
        SET_KEY(edit, scaled_points(&story->peaks, height_scaled, factor), "story", "peaks");
        SET_KEY(edit, json_boolean(story->repeats), "story", "repeats");
        return;
    }
    if (rules->learning.target_load > 0)
        SET_KEY(edit, hundredths(clamp(rules->learning.target_load * factor, 0.05, 2)), "learning",
                "target_load");
    FOR_EACH (const struct phase, phase, &rules->arc.phases)
        if (phase->target_intensity > 0 && phase_is_fighting(&rules->arc, phase))
            SET_KEY(edit, hundredths(greater(height_scaled(phase->target_intensity, factor), 0.01)),
                    "arc", "phases", phase->entry.name, "target_intensity");
}

static const struct knob all_knobs[] = {
    {KNOB_QUIET, {"rest", 1, 0.15, 12}, turn_rest},
    {KNOB_QUIET, {"lead_in", 1, 0.15, 12}, turn_lead_in},
    {KNOB_GUESS, {"threat", 1, 0.25, 4}, turn_threat},
    {KNOB_MARGIN, {"caution", 1, 0.2, 3}, turn_caution},
    {KNOB_MARGIN, {"top_ups", 1, 0.5, 1.7}, turn_top_ups}, /* more would be a drip */
    {KNOB_MARGIN, {"rout_load", 1, 0.5, 2}, turn_rout_load},
    {KNOB_HEIGHT, {"heights", 1, 0.35, 3}, turn_heights},
};

static struct edit edit_new(const struct config *config)
{
    return (struct edit){config, &config->rules, json_object(), json_array()};
}

static bool acts_on(const struct knob *knob, const struct config *config)
{
    struct edit edit = edit_new(config);
    knob->turn(&edit, knob->setting.high);
    bool acts = json_array_size(edit.changes) > 0;
    json_decref(edit.keys);
    json_decref(edit.changes);
    return acts;
}

struct knobs knobs_choose(const struct config *config, const bool allowed[KNOB_KINDS])
{
    struct knobs knobs = {.config = config};
    for (const struct knob *knob = all_knobs; knob < all_knobs + COUNT_OF(all_knobs); knob++) {
        if (!allowed[knob->kind] || !acts_on(knob, config))
            continue;
        knobs.chosen[knobs.count] = knob;
        knobs.settings[knobs.count++] = knob->setting;
    }
    return knobs;
}

static struct edit turn_all(const struct knobs *knobs, const double *factors)
{
    struct edit edit = edit_new(knobs->config);
    for (size_t i = 0; i < knobs->count; i++)
        if (factors[i] != 1)
            knobs->chosen[i]->turn(&edit, factors[i]);
    return edit;
}

json_t *knobs_changes(const struct knobs *knobs, const double *factors)
{
    struct edit edit = turn_all(knobs, factors);
    json_decref(edit.keys);
    return edit.changes;
}

json_t *knobs_keys(const struct knobs *knobs, const double *factors)
{
    struct edit edit = turn_all(knobs, factors);
    json_decref(edit.changes);
    return edit.keys;
}
