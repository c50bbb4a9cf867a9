#include "director/rules/content.h"

#include "director/rules/rules.h"

const char *const resource_kind_words[] = {"defensive", "offensive", NULL};
const char *const stance_words[] = {"neutral", "law", "hostile", "ally", NULL};

#define OWNER struct resource
static const struct key resource_keys[] = {
    KEY("kind", kind, KEY_WORD, "Whether it keeps the player alive, or is spent on attack.",
        .words = resource_kind_words, .required = true),
    NUMBER("max", max, 0.000001, NO_BOUND, 100, "The full level, unless a frame gives max_NAME."),
    {0},
};
const struct schema resource_schema = {.size = sizeof(OWNER), .keys = resource_keys};
#undef OWNER

static void check_turf(const struct faction *faction, const struct rules *rules,
                       struct findings *findings)
{
    if (!faction->turf.count || !findings_trust(findings, &faction->entry, "turf"))
        return;
    FOR_EACH (const struct faction, earlier, &rules->factions) {
        if (earlier == faction)
            return;
        if (!earlier->turf.count || !findings_trust(findings, &earlier->entry, "turf"))
            continue;
        FOR_EACH (const struct config_value, region, &faction->turf)
            if (names_have(&earlier->turf, region->text))
                findings_error(findings, &region->entry, NULL, "\"%s\" is the turf of %s already",
                               region->text, earlier->entry.name);
    }
}

static void check_faction(const void *section, const struct rules *rules, struct findings *findings)
{
    const struct faction *faction = section;
    check_turf(faction, rules, findings);
    if (findings_trust(findings, &faction->entry, "enemies") &&
        names_have(&faction->enemies, faction->entry.name))
        findings_error(findings, &faction->entry, "enemies", "names the faction itself");
}

#define OWNER struct faction
static const struct key faction_keys[] = {
    KEY("stance", stance, KEY_WORD,
        "hostile attacks on sight, law attacks a player who has notoriety, neutral is never a "
        "threat, and ally fights on the players' side.",
        .words = stance_words, .required = true),
    KEY("enemies", enemies, KEY_NAME,
        "The factions that it fights on meeting. They fight it too, whether or not they name it.",
        .shape = SHAPE_LIST, .refers = "factions"),
    KEY("turf", turf, KEY_NAME,
        "The regions that it holds at the start, which the input owner reads.", .shape = SHAPE_LIST,
        .refers = "regions"),
    {0},
};
const struct schema faction_schema = {
    .size = sizeof(OWNER), .keys = faction_keys, .check = check_faction};
#undef OWNER

#define OWNER struct archetype
static const struct key archetype_keys[] = {
    KEY("faction", faction, KEY_NAME, "Its faction.", .refers = "factions", .required = true),
    NUMBER("threat", threat, 0, 100000, 1,
           "Its potential for harm, where a common enemy is about 1."),
    NAME("provokes", provokes,
         "What it makes a player do, such as dodge or flank. Waves take turns by this."),
    INTEGER("max_alive", max_alive, 0, MAX_ALIVE_UNBOUNDED, 1000000,
            "The most in the world at once."),
    FLAG("flies", flies, false,
         "Whether it can be sent to a player who is high in the air, and appears at their height."),
    NAME("order_style", order_style,
         "Passed to the game as the style of each order that it is given."),
    MIXIN(option, option_schema),
    {0},
};
const struct schema archetype_schema = {
    .size = sizeof(OWNER), .keys = archetype_keys, .extendable = true};
#undef OWNER

enum stance archetype_stance(const struct rules *rules, const struct archetype *archetype)
{
    const struct faction *faction = entry_find(&rules->factions, archetype->faction);
    return faction ? faction->stance : STANCE_NEUTRAL;
}

bool factions_are_enemies(const struct faction *a, const struct faction *b)
{
    return a && b && a != b &&
           (names_have(&a->enemies, b->entry.name) || names_have(&b->enemies, a->entry.name));
}
