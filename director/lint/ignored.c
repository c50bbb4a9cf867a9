#include "director/lint/ignored.h"

#include "director/base/index.h"
#include "director/rules/delivery.h"

typedef bool test_filter(const struct consideration *test);

static bool has_part(const struct rules *rules, const struct consideration *test, test_filter *is)
{
    FOR_EACH (const struct consideration, part, test->any.count ? &test->any : &test->all)
        if (has_part(rules, part, is))
            return true;
    return is(test) ||
           (test->use && has_part(rules, entry_find(&rules->considerations, test->use), is));
}

static void warn_of_each(const struct list *tests, test_filter *is, const char *text,
                         const struct rules *rules, struct findings *findings)
{
    FOR_EACH (const struct consideration, test, tests)
        if (has_part(rules, test, is))
            findings_warn(findings, &test->entry, NULL, "%s", text);
}

static bool is_partial(double weight)
{
    return weight != 0 && weight != 1;
}

static bool is_graded(const struct consideration *test)
{
    FOR_EACH (const struct band, band, &test->ranges)
        if (is_partial(band->weight))
            return true;
    return test->curve.count || is_partial(test->weight) || is_partial(test->otherwise);
}

static bool is_ranked(const struct consideration *test)
{
    FOR_EACH (const struct band, band, &test->ranges)
        if (band->rank != 0)
            return true;
    return test->rank != 0;
}

static bool is_weighed(const struct consideration *test)
{
    return is_graded(test) || is_ranked(test);
}

/* These compare a place with the player's own, so at the player's own they never change. */
static bool compares_places(const struct consideration *test)
{
    return test->input == INPUT_AHEAD || test->input == INPUT_IN_VIEW ||
           test->input == INPUT_TOWARD_OBJECTIVE || (test->input == INPUT_DISTANCE && !test->name);
}

static bool needs_a_place(const struct consideration *test)
{
    return compares_places(test) || input_scale(test->input) == READS_PLACE_FLAG;
}

static bool reads_own_runs(const struct consideration *test)
{
    return (test->input == INPUT_RUNS || test->input == INPUT_SINCE_RUN) && !test->name;
}

static const char NO_PLACE[] =
    "always reads the same here: its input needs a place, which only prefer weighs";
static const char NO_OPTION[] =
    "always reads the same here: its input counts the runs of an option, and this belongs to none";

const struct consideration *find_graded(const struct rules *rules, const struct list *when)
{
    FOR_EACH (const struct consideration, test, when)
        if (has_part(rules, test, is_graded))
            return test;
    return NULL;
}

static void advise_test(const struct consideration *test, const struct rules *rules,
                        struct findings *findings)
{
    const struct entry *entry = &test->entry;
    const struct list *objectives = &rules->map.objectives;
    if (test->input == INPUT_NONE) {
        findings_ignored(findings, entry, KEYS("name", "equals", "min", "max", "ranges", "curve"),
                         "only an input is tested so, and not use, any or all");
        return;
    }
    const char *word = input_words[test->input];
    if (!input_takes_name(test->input))
        findings_ignored(findings, entry, KEYS("name"),
                         arena_format(findings->arena, "the input %s takes no name", word));
    if (!input_takes_equals(test->input))
        findings_ignored(findings, entry, KEYS("equals"),
                         arena_format(findings->arena,
                                      "the input %s reads a number, and no text; use min and max",
                                      word));
    if (!test->is && test->curve.count)
        findings_warn(findings, entry, "curve",
                      "scales nothing, since with \"is\": false only whether it gives 0 counts");
    FOR_EACH (const struct band, band, &test->ranges)
        if (!test->is && (band->rank != 0 || is_partial(band->weight)))
            findings_warn(
                findings, &band->entry, NULL,
                "its rank and weight have no effect, since with \"is\": false it only vetoes");
    if (test->input == INPUT_TOWARD_OBJECTIVE && test->name && objectives->count &&
        !entry_find(objectives, test->name))
        findings_warn(findings, entry, "name", "\"%s\" is not in map.objectives%s", test->name,
                      findings_suggest(findings, objectives, test->name));
}

void advise_factors(const struct list *factors, const struct rules *rules,
                    struct findings *findings)
{
    warn_of_each(factors, is_ranked, "its rank has no effect, since nothing is ranked here", rules,
                 findings);
    warn_of_each(factors, needs_a_place, NO_PLACE, rules, findings);
    warn_of_each(factors, reads_own_runs, NO_OPTION, rules, findings);
}

static bool tells_players_apart(const struct consideration *test)
{
    bool reads_world =
        test->input == INPUT_OUTCOME || test->input == INPUT_RUNS || test->input == INPUT_SINCE_RUN;
    return test->input != INPUT_NONE && !reads_world && !input_reads_group(test->input) &&
           !needs_a_place(test);
}

void advise_measure(const struct consideration *measure, const struct rules *rules,
                    struct findings *findings)
{
    if (measure && !has_part(rules, measure, tells_players_apart))
        findings_warn(findings, &measure->entry, NULL,
                      "reads the same for every player of a group, so it singles out none");
}

static void advise_style_effects(const struct style *style, const struct rules *rules,
                                 struct findings *findings)
{
    bool scales = style->budget != 1 || style->bias.count;
    if (!scales && !style->mask.count)
        findings_warn(findings, &style->entry, NULL,
                      "has no effect, since it has no mask, bias or budget");
    else if (!scales)
        warn_of_each(&style->when, is_graded,
                     "scales nothing, since a mask is either in force or not; give the style a "
                     "bias or a budget",
                     rules, findings);
    advise_factors(&style->when, rules, findings);
}

static void advise_unweighed(const struct option *option, const char *because,
                             const struct rules *rules, struct findings *findings)
{
    if (option->rank != 0)
        findings_warn(findings, &option->entry, "rank", "has no effect, since %s", because);
    if (is_partial(option->weight))
        findings_warn(findings, &option->entry, "weight", "has no effect unless it is 0, since %s",
                      because);
    warn_of_each(&option->when, is_weighed,
                 arena_format(findings->arena,
                              "can only veto: its curve, weight or rank scales nothing, since %s",
                              because),
                 rules, findings);
}

void advise_gate(const struct option *option, const struct rules *rules, struct findings *findings)
{
    advise_unweighed(option, "this is never weighed against another", rules, findings);
}

static void advise_choice(const struct choice *choice, const struct rules *rules,
                          struct findings *findings)
{
    const char *path = choice->entry.path;
    if (!choice->options.count)
        findings_ignored(findings, &choice->entry, KEYS("reasoner"),
                         "there are no options to choose among");
    if (path[strlen(path) - 1] != ']')
        advise_gate(&choice->option, rules, findings);
    if (choice->reasoner == REASONER_PRIORITY || choice->reasoner == REASONER_SEQUENCE)
        FOR_EACH (const struct choice, option, &choice->options)
            advise_unweighed(&option->option, "its reasoner goes by the order of the options",
                             rules, findings);
}

void advise_prefer(const struct list *prefer, const struct rules *rules, struct findings *findings)
{
    warn_of_each(prefer, reads_own_runs, NO_OPTION, rules, findings);
}

static void advise_delivery_keys(const struct delivery *delivery, const struct rules *rules,
                                 struct findings *findings)
{
    const struct entry *entry = &delivery->entry;
    if (delivery->kind != DELIVERY_PORTAL)
        findings_ignored(findings, entry, KEYS("portal", "emit_every_s", "emit_radius_m"),
                         "the kind is not portal");
    if (delivery->kind != DELIVERY_TRANSFORM)
        findings_ignored(findings, entry, KEYS("from"), "the kind is not transform");
    else
        findings_ignored(findings, entry, KEYS("view", "lead_s", "prefer"),
                         "a transform takes the nearest NPC, and chooses no place");
    advise_prefer(&delivery->prefer, rules, findings);
}

static bool is_chosen_anywhere(const struct rules *rules, const char *name)
{
    FOR_EACH (const struct choice, choice, &rules->choices)
        if (choice->pick && text_equal(choice->pick, name))
            return true;
    return false;
}

static bool has_conditions(const struct option *option)
{
    return option->when.count || option->cooldown_s.high > 0 || option->enabled_by;
}

void advise_fixed_delivery(const struct entry *entry, const char *delivery,
                           const struct rules *rules, struct findings *findings)
{
    const struct delivery *named = entry_find(&rules->deliveries, delivery);
    if (!named)
        return;
    if (named->kind == DELIVERY_PORTAL || named->kind == DELIVERY_TRANSFORM)
        findings_warn(
            findings, entry, "delivery",
            "is a %s, which serves only attacks on a player; here the NPCs are plainly spawned",
            delivery_kind_words[named->kind]);
    else if ((named->distance_m.high > 0 || has_conditions(&named->option)) &&
             !is_chosen_anywhere(rules, delivery))
        findings_warn(findings, entry, "delivery",
                      "the distance_m and conditions of \"%s\" have no effect here, since this has "
                      "a place of its own and makes no choice",
                      delivery);
}

void advise_fixed_member(const struct entry *entry, const char *key, const char *archetype,
                         const struct rules *rules, struct findings *findings)
{
    const struct archetype *named = entry_find(&rules->archetypes, archetype);
    if (has_conditions(&named->option) && !is_chosen_anywhere(rules, archetype))
        findings_warn(findings, entry, key,
                      "the conditions of \"%s\" have no effect, since only a roster reads them, "
                      "and it is in none",
                      archetype);
}

static void advise_tuning(const struct schema *schema, const struct rules *rules,
                          struct findings *findings)
{
    if (schema == &learning_schema && !rules->learning.enabled)
        findings_ignored(findings, &rules->learning.entry,
                         KEYS("max_cost_factor", "max_step", "doubt", "drift"),
                         "learning is not enabled");
    if (schema == &pacing_schema && rules->pacing.top_ups.high == 0)
        findings_ignored(findings, &rules->pacing.entry, KEYS("top_up_gap_s"), "top_ups is 0");
    if (schema == &retry_schema && rules->retry.first_s > rules->retry.max_s)
        findings_ignored(findings, &rules->retry.entry, KEYS("first_s"), "it is above max_s");
    if (schema == &placement_schema)
        advise_prefer(&rules->placement.prefer, rules, findings);
}

static void advise_links(const struct map *map, struct findings *findings)
{
    FOR_EACH (const struct map_link, link, &map->links) {
        const struct map_area *from = entry_find(&map->areas, link->from);
        const struct map_area *to = entry_find(&map->areas, link->to);
        /* A length that was rounded down from the straight line is no mistake. */
        if (from && to && link->length_m > 0 &&
            link->length_m + 1 < vec_distance(from->pos, to->pos))
            findings_warn(findings, &link->entry, "length_m",
                          "has no effect, since the straight line is longer: %.0f m",
                          vec_distance(from->pos, to->pos));
    }
    struct index doors = {0};
    FOR_EACH (const struct map_link, link, &map->links)
        if (link->door)
            index_add_name(&doors, link->door);
    FOR_EACH (const struct config_value, door, &map->closed_doors)
        if (!index_has_name(&doors, door->text))
            findings_warn(findings, &door->entry, NULL,
                          "has no effect, since no link has the door \"%s\"", door->text);
    index_free(&doors);
}

void advise_ignored(const struct schema *schema, const void *section, const struct rules *rules,
                    struct findings *findings)
{
    if (schema == &consideration_schema)
        advise_test(section, rules, findings);
    else if (schema == &option_schema)
        warn_of_each(&((const struct option *)section)->when, compares_places, NO_PLACE, rules,
                     findings);
    else if (schema == &style_schema)
        advise_style_effects(section, rules, findings);
    else if (schema == &choice_schema)
        advise_choice(section, rules, findings);
    else if (schema == &delivery_schema)
        advise_delivery_keys(section, rules, findings);
    else if (schema == &map_schema)
        advise_links(section, findings);
    else
        advise_tuning(schema, rules, findings);
}
