/* The config keys of an encounter. */
#include "director/arbiter/set_piece.h"
#include "spawners/ambient/ambient.h"

enum { CAST_MAX = 1000 };

#define CAST(text) \
    KEY("cast", cast, KEY_INTEGER, text, .shape = SHAPE_MAP, .max = CAST_MAX, \
        .refers = "archetypes")

static int heads_of(const struct list *cast)
{
    int heads = 0;
    FOR_EACH (const struct config_value, member, cast)
        heads += member->integer;
    return heads;
}

static void check_side(const void *section, const struct rules *rules, struct findings *findings)
{
    (void)rules;
    const struct side *side = section;
    if (heads_of(&side->cast) == 0)
        findings_error(findings, &side->entry, NULL, "has nobody in it");
}

#define OWNER struct side
static const struct key side_keys[] = {CAST("How many there are of each archetype."), {0}};
static const struct schema side_schema = {
    .size = sizeof(OWNER), .keys = side_keys, .map_means = "cast", .check = check_side};
#undef OWNER

static void check_target(const void *section, const struct rules *rules, struct findings *findings)
{
    (void)rules;
    const struct target *target = section;
    if ((target->highest != NULL) + (target->lowest != NULL) + (target->region != NULL) != 1)
        findings_error(findings, &target->entry, NULL,
                       "needs just one of highest, lowest and region");
}

#define OWNER struct target
static const struct key target_keys[] = {
    OPTIONAL("highest", highest, measure_schema,
             "It goes to the player for whom this reads highest. The name of an input will do."),
    OPTIONAL("lowest", lowest, measure_schema, "Likewise, for whom this reads lowest."),
    NAME("region", region,
         "It attacks this region or area, whether or not anyone is there. A scene lies in it."),
    {0},
};
static const struct schema target_schema = {
    .size = sizeof(OWNER), .keys = target_keys, .check = check_target};
#undef OWNER

static void check_threat(const void *section, const struct rules *rules, struct findings *findings)
{
    (void)rules;
    const struct own_threat *threat = section;
    if (threat->curve.count && !threat->value)
        findings_error(findings, &threat->entry, "curve", "needs a value to read");
    curve_check(&threat->curve, findings);
}

#define OWNER struct own_threat
static const struct key threat_keys[] = {
    NUMBER("base", base, 0, 1000000, 1, "The threat, before the keys beside it multiply it."),
    NAME("value", value, "The value in the frames that multiplies it, through the curve if given."),
    KEY("curve", curve, KEY_PAIR,
        "Points [value, threat], joined by lines and level past the ends.", .shape = SHAPE_LIST,
        .min = -NO_BOUND, .max = NO_BOUND),
    LIST_OF("times", times, consideration_schema, "Considerations whose weights multiply it."),
    {0},
};
static const struct schema threat_schema = {
    .size = sizeof(OWNER), .keys = threat_keys, .number_means = "base", .check = check_threat};
#undef OWNER

static void check_encounter(const void *section, const struct rules *rules,
                            struct findings *findings)
{
    (void)rules;
    const struct encounter *encounter = section;
    const struct entry *entry = &encounter->entry;
    int heads = heads_of(&encounter->cast);
    FOR_EACH (const struct side, side, &encounter->sides)
        heads += heads > CAST_MAX ? 0 : heads_of(&side->cast);
    if (heads == 0 && !encounter->roster && !encounter->sides.count &&
        findings_trust(findings, entry, "cast") && findings_trust(findings, entry, "sides") &&
        findings_trust(findings, entry, "extends"))
        findings_error(findings, entry, "roster", "is required, unless there is a cast or sides");
    if (heads > CAST_MAX)
        findings_error(findings, entry, NULL, "has a cast of more than %d", CAST_MAX);
    if (encounter->sides.count == 1)
        findings_error(findings, entry, "sides", "needs two or more, to fight each other");
    if (encounter->route.count == 1)
        findings_error(findings, entry, "route", "needs a place to start from, and one to go to");
    if (encounter->route.count && (encounter->sides.count || encounter->target))
        findings_error(findings, entry, "route", "cannot go with %s",
                       encounter->target ? "a target" : "sides");
}

#define OWNER struct encounter
static const struct key encounter_keys[] = {
    CAST("How many there are of each archetype. All of them appear, or the encounter waits."),
    CHOICE("roster", roster, "archetypes", "The archetypes that fill the rest of its size.",
           .required = false),
    LIST_OF("sides", sides, side_schema,
            "Two or more casts, each written as cast is, that fight each other as a scene."),
    FLAG("attacks", attacks, true,
         "False makes it a scene, which lies on the player's way in the quiet between fights."),
    NAMES("route", route, "The regions or areas that it travels through, in order."),
    OPTIONAL("target", target, target_schema, "Whom or what it goes for, if not the whole group."),
    FLAG("once", once, false, "Whether it happens only once in a world."),
    KEY("every_s", every_s, KEY_SPAN,
        "It runs on a clock of its own, and not when the arc wants it.", .min = 1, .max = 1e9),
    FLAG("in_rests", in_rests, false, "Whether that clock may bring it in a rest."),
    NUMBER("warning_s", warning_s, 0, DAY_S, 0,
           "The cue encounter_incoming comes this long before it."),
    OPTIONAL(
        "threat", threat, threat_schema,
        "Its size, in place of the budget. A bare number stands for base. Difficulty and styles "
        "multiply it, and the limits bind it."),
    NUMBER("share", share, 0.01, 100, 1, "Its size, as a share of the budget."),
    NUMBER("max_threat", max_threat, 0, 1000000, 0,
           "The most threat that its roster fills it to; 0 for no bound of its own."),
    SCALES(
        "The bounds of a factor that fits it to the players and the story. It multiplies threat, "
        "or without that, the strength of the cast."),
    NUMBER("stay_s", stay_s, 1, 1e9, 180,
           "It times out when nothing has happened in it for this long."),
    NUMBER("speed_mps", speed_mps, 0.01, 10000, 1.8,
           "How fast it travels its route, far from players."),
    DELIVERY("How it arrives."),
    PREFER,
    NAME("order_style", order_style,
         "The style of its orders. With it, attackers are ordered to engage, and the members of a "
         "scene to use their spot."),
    MIXIN(option, option_schema),
    {0},
};
const struct schema encounter_schema = {.size = sizeof(OWNER),
                                        .keys = encounter_keys,
                                        .extendable = true,
                                        .check = check_encounter,
                                        .advise = encounter_advise};
#undef OWNER
