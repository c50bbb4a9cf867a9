#include "director/rules/rules.h"

#include "director/rules/delivery.h"
#include "director/rules/items.h"
#include "director/space/region.h"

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

#define OWNER struct rules
static const struct key rules_keys[] = {
    SECTION("space", units, units_schema, "The game's units and axes."),
    MAP_OF("resources", resources, resource_schema,
           "What players spend. A frame gives each under its name."),
    MAP_OF("factions", factions, faction_schema,
           "How kinds of NPC stand to players and to each other."),
    MAP_OF("archetypes", archetypes, archetype_schema, "The kinds of NPC."),
    MAP_OF("items", items, item_kind_schema, "The kinds of item that restore resources."),
    SECTION("limits", limits, limits_schema, "No spawn or transform takes the world past these."),
    SECTION("placement", placement, placement_schema, "Where spawns go."),
    MAP_OF("regions", regions, region_schema, "Named shapes on the ground."),
    KEY("spawners", spawners, KEY_SPAWNERS,
        "What there is to send. A spawner that is left out is off.", .shape = SHAPE_ONE),
    OPTIONAL("story", story, story_schema,
             "How high fights peak as the game goes on. Without it, they follow the default story, "
             "unless the fighting phases have a target_intensity or learning.target_load is set."),
    SECTION("pacing", pacing, pacing_schema, "How many enemies are sent."),
    SECTION("learning", learning, learning_schema,
            "How the size of fights is fitted to each player."),
    SECTION("arc", arc, arc_schema, "The phases that each fight and each rest go through."),
    SECTION("meters", meters, meter_schema, "How threat, intensity and tension are measured."),
    SECTION("groups", groups, group_schema, "Which players share an arc and a budget."),
    SECTION("timing", timing, timing_schema,
            "How often the director decides, and how long commands last."),
    SECTION("retry", retry, retry_schema, "What happens when spawns fail or expire."),
    KEY("deliveries", deliveries, KEY_SECTION,
        "The ways to arrive. Entries are laid over the default ones.", .shape = SHAPE_MAP,
        .schema = &delivery_schema, .fallback = DEFAULT_DELIVERIES),
    KEY("values", values, KEY_NUMBER,
        "What each named value reads until the game sends it. One that is not listed reads 0, and "
        "draws a warning.",
        .shape = SHAPE_MAP, .min = -NO_BOUND, .max = NO_BOUND),
    MAP_OF("considerations", considerations, consideration_schema,
           "Considerations to use by name."),
    MAP_OF("styles", styles, style_schema,
           "Styles forbid or favour options while their conditions hold. All in force apply "
           "together."),
    SECTION("map", map, map_schema,
            "A coarse graph of the game's map. A world can have its own instead."),
    {0},
};
const struct schema rules_schema = {
    .size = sizeof(OWNER), .keys = rules_keys, .check = check_rules};
#undef OWNER

void rules_finish(struct rules *rules)
{
    rules->unknown_archetype = (struct archetype){.entry = {"unknown", "archetypes"},
                                                  .threat = rules->meters.unknown_threat};
    FOR_EACH (const struct faction, faction, &rules->factions)
        rules->has_feuds |= faction->enemies.count > 0 || faction->stance == STANCE_ALLY;
}

const struct spawner_setup *rules_spawner(const struct rules *rules, const char *name)
{
    FOR_EACH (const struct spawner_setup, setup, &rules->spawners)
        if (text_equal(setup->entry.name, name))
            return setup;
    return NULL;
}

const struct catalog_track *rules_track_of(const struct rules *rules, const struct faction *faction)
{
    FOR_EACH (const struct catalog_track, track, &rules->catalog.tracks)
        if (track->faction && text_equal(track->faction, faction->entry.name))
            return track;
    return NULL;
}

const struct choice *rules_choice(const struct rules *rules, const char *path)
{
    FOR_EACH (const struct choice, choice, &rules->choices)
        if (text_equal(choice->entry.path, path))
            return choice;
    return NULL;
}
