#include "director/rules/rules.h"

#define OWNER struct timing
static const struct key timing_keys[] = {
    NUMBER("decide_every_s", decide_every_s, 0.05, 10, 0.5,
           "The game time between decisions. Meters go by frame."),
    NUMBER("max_step_s", max_step_s, 0.1, 3600, 5,
           "A longer gap between frames moves timers on by this much."),
    NUMBER("command_life_s", command_life_s, 0.1, 3600, 5,
           "How long a spawn, despawn, transform or order lives."),
    NUMBER("cue_life_s", cue_life_s, 0.1, 3600, 10, "How long a cue lives."),
    NUMBER("override_s", override_s, 1, DAY_S, 300,
           "How long an override lasts if it gives no duration_s."),
    {0},
};
static const struct schema timing_schema = {.size = sizeof(OWNER), .keys = timing_keys};
#undef OWNER

static void check_rules(const void *section, const struct rules *rules, struct findings *findings)
{
    (void)section;
    static const char *const player_fields[] = {"id",   "pos",  "facing", "state",
                                                "area", "tags", NULL};
    if (rules->resources.count > RESOURCES_MAX)
        findings_error(findings, &rules->entry, "resources", "at most %d", RESOURCES_MAX);
    FOR_EACH (const struct resource, resource, &rules->resources)
        if (text_index(player_fields, resource->entry.name) >= 0)
            findings_error(findings, &resource->entry, NULL, "a player's own field has this name");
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
    if (rules->limits.npcs == 0)
        findings_warn(findings, &rules->limits.entry, "npcs", "is 0, so nothing ever spawns");
    FOR_EACH (const struct spawner_setup, setup, &rules->spawners)
        if (setup->settings && !has_a_phase(rules, setup->entry.name))
            findings_warn(findings, &setup->entry, NULL,
                          "never fires: each phase in arc.order gives it a share of 0");
}

#define OWNER struct rules
static const struct key rules_keys[] = {
    SECTION("space", units, units_schema, "The game's units and axes."),
    MAP_OF("resources", resources, resource_schema,
           "What players spend. A frame gives each under its name."),
    MAP_OF("factions", factions, faction_schema, "How kinds of NPC stand to players."),
    MAP_OF("archetypes", archetypes, archetype_schema, "The kinds of NPC."),
    SECTION("limits", limits, limits_schema, "No spawn or transform takes the world past these."),
    SECTION("placement", placement, placement_schema, "Where spawns go."),
    MAP_OF("regions", regions, region_schema, "Named shapes on the ground, each of any height."),
    KEY("spawners", spawners, KEY_SPAWNERS,
        "What there is to send. A spawner that is left out is off.", .shape = SHAPE_ONE),
    SECTION("pacing", pacing, pacing_schema, "How much is sent."),
    SECTION("learning", learning, learning_schema, "How that is fitted to each player."),
    SECTION("arc", arc, arc_schema, "When it is sent."),
    SECTION("meters", meters, meter_schema, "How threat, intensity and tension are measured."),
    SECTION("groups", groups, group_schema, "Which players share an arc and a budget."),
    SECTION("timing", timing, timing_schema, "The director's own beat."),
    SECTION("retry", retry, retry_schema, "What happens when spawns fail or expire."),
    KEY("deliveries", deliveries, KEY_SECTION,
        "The ways to arrive. Entries are laid over the default ones.", .shape = SHAPE_MAP,
        .schema = &delivery_schema, .fallback = DEFAULT_DELIVERIES),
    MAP_OF("considerations", considerations, consideration_schema,
           "Considerations to use by name."),
    MAP_OF("styles", styles, style_schema,
           "Masks and biases. All that are in force apply together."),
    SECTION("map", map, map_schema,
            "A coarse graph of the game's map. A world can have its own instead."),
    {0},
};
const struct schema rules_schema = {
    .size = sizeof(OWNER), .keys = rules_keys, .check = check_rules, .advise = advise_rules};
#undef OWNER

void rules_finish(struct rules *rules)
{
    rules->unknown_archetype = (struct archetype){.entry = {"unknown", "archetypes"},
                                                  .threat = rules->meters.unknown_threat};
}

const struct spawner_setup *rules_spawner(const struct rules *rules, const char *name)
{
    FOR_EACH (const struct spawner_setup, setup, &rules->spawners)
        if (text_equal(setup->entry.name, name))
            return setup;
    return NULL;
}

const struct choice *rules_choice(const struct rules *rules, const char *path)
{
    FOR_EACH (const struct choice, choice, &rules->choices)
        if (text_equal(choice->entry.path, path))
            return choice;
    return NULL;
}
