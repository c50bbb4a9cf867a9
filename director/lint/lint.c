#include "director/lint/lint.h"

#include "director/lint/chains.h"
#include "director/lint/conditions.h"
#include "director/lint/factions.h"
#include "director/lint/ground.h"
#include "director/lint/heights.h"
#include "director/lint/ignored.h"
#include "director/lint/references.h"
#include "director/lint/rosters.h"
#include "director/rules/items.h"

static void advise_phase(const void *section, const struct rules *rules, struct findings *findings)
{
    static const char *const defaults[] = {"calm", "build", "peak", "fade", "relax", NULL};
    const struct phase *phase = section;
    if (!names_have(&rules->arc.order, phase->entry.name) &&
        text_index(defaults, phase->entry.name) < 0)
        findings_warn(findings, &phase->entry, NULL, "is not in arc.order, so it never begins");
    if (names_have(&rules->arc.order, phase->entry.name))
        advise_target(phase, rules, findings);
    if (phase->exit)
        advise_shadows(&(struct pick_set){.rules = rules}, phase->exit, findings);
}

static void advise_archetype(const void *section, const struct rules *rules,
                             struct findings *findings)
{
    const struct archetype *archetype = section;
    if (archetype->threat > rules->limits.threat_on_one_player)
        findings_warn(findings, &archetype->entry, "threat",
                      "is above limits.threat_on_one_player (%g), so it is never sent at anyone",
                      rules->limits.threat_on_one_player);
    else if (archetype->threat > rules->limits.threat_per_player)
        findings_warn(findings, &archetype->entry, "threat",
                      "is above limits.threat_per_player (%g), so a lone player never meets it",
                      rules->limits.threat_per_player);
}

static void advise_item(const void *section, const struct rules *rules, struct findings *findings)
{
    const struct item_kind *kind = section;
    bool restores = false;
    FOR_EACH (const struct config_value, restored, &kind->restores)
        restores = restores || restored->number > 0;
    bool is_placed = false;
    FOR_EACH (const char, name, &rules->catalog.supplies)
        is_placed = is_placed || text_equal(name, kind->entry.name);
    if (!restores)
        findings_warn(findings, &kind->entry, "restores", "gives nothing, so it is never placed");
    else if (is_placed && kind->max_per_hour == 0)
        findings_warn(findings, &kind->entry, "max_per_hour", "is 0, so it is never placed");
    else if (!is_placed && kind->max_per_hour > 0)
        findings_warn(findings, &kind->entry, NULL,
                      "is in no roster, so it is never placed; if only the game places it, set "
                      "max_per_hour to 0");
}

static bool has_a_phase(const struct rules *rules, const char *spawner)
{
    FOR_EACH (const struct config_value, name, &rules->arc.order)
        if (phase_share(entry_find(&rules->arc.phases, name->text), spawner) > 0)
            return true;
    return false;
}

static void advise_rules(const void *section, const struct rules *rules, struct findings *findings)
{
    (void)section;
    advise_heights(rules, findings);
    if (rules->limits.npcs == 0)
        findings_warn(findings, &rules->limits.entry, "npcs", "is 0, so nothing ever spawns");
    FOR_EACH (const struct spawner_setup, setup, &rules->spawners)
        if (setup->settings && !has_a_phase(rules, setup->entry.name))
            findings_warn(findings, &setup->entry, NULL,
                          "never fires: each phase in arc.order gives it a share of 0");
}

void lint_check(const struct schema *schema, const void *section, const struct rules *rules,
                struct findings *findings)
{
    if (schema->check)
        schema->check(section, rules, findings);
    if (schema->keys == consideration_schema.keys)
        check_references(section, rules, findings);
}

/* The tables of the lower layers cannot name their advisers. Those of the spawners do. */
static const struct {
    const struct schema *schema;
    void (*advise)(const void *section, const struct rules *rules, struct findings *findings);
} advisers[] = {
    {&consideration_schema, advise_consideration},
    {&consideration_schema, advise_link},
    {&consideration_schema, advise_faction_inputs},
    {&option_schema, advise_option},
    {&style_schema, advise_style},
    {&archetype_schema, advise_archetype},
    {&item_kind_schema, advise_item},
    {&map_schema, advise_map},
    {&phase_schema, advise_phase},
    {&story_schema, advise_story},
    {&rules_schema, advise_rules},
    {&rules_schema, advise_chains},
};

void lint_advise(const struct schema *schema, const void *section, const struct rules *rules,
                 struct findings *findings)
{
    if (schema->advise)
        schema->advise(section, rules, findings);
    advise_ignored(schema, section, rules, findings);
    for (size_t i = 0; i < COUNT_OF(advisers); i++)
        if (advisers[i].schema->keys == schema->keys)
            advisers[i].advise(section, rules, findings);
}
