#include "director/rules/arc.h"

#include "director/rules/rules.h"

#define DEFAULT_PHASES \
    "{\"calm\": {\"min_s\": 2, \"max_s\": [4, 20],\n" \
    "  \"exit\": {\"when\": [{\"input\": \"attackers\"}]}},\n" \
    " \"build\": {\"min_s\": 2, \"max_s\": 90, \"wants_fight\": true,\n" \
    "  \"exit\": {\"when\": [{\"input\": \"fight_done\"}]}},\n" \
    " \"peak\": {\"min_s\": 3, \"max_s\": 8, \"budget\": 0.5,\n" \
    "  \"exit\": {\"when\": [{\"input\": \"attackers\", \"is\": false}]}},\n" \
    " \"fade\": {\"min_s\": 2, \"max_s\": 45, \"rest\": true,\n" \
    "  \"exit\": {\"when\": [{\"input\": \"attackers\", \"is\": false}]}},\n" \
    " \"relax\": {\"min_s\": 5, \"max_s\": 900,\n" \
    "  \"rest\": true, \"withdraws\": true,\n" \
    "  \"exit\": [{\"when\": [{\"input\": \"rested\"}]},\n" \
    "           {\"when\": [{\"input\": \"new_fight\"},\n" \
    "                     {\"input\": \"defenses\", \"min\": 0.6}]}]}}"

static void check_phase(const void *section, const struct rules *rules, struct findings *findings)
{
    const struct phase *phase = section;
    if (phase->min_s.low > phase->max_s.high && findings_trust(findings, &phase->entry, "max_s"))
        findings_error(findings, &phase->entry, "min_s", "%g is above max_s, %g", phase->min_s.low,
                       phase->max_s.high);
    if (phase->rest && phase->wants_fight)
        findings_warn(findings, &phase->entry, "wants_fight", "has no effect in a rest");
    FOR_EACH (const struct config_value, share, &phase->spawners)
        if (rules->spawners.count && !rules_spawner(rules, share->entry.name))
            findings_error(findings, &share->entry, NULL, "there is no such spawner%s",
                           findings_suggest(findings, &rules->spawners, share->entry.name));

    if (!phase->exit || !findings_trust(findings, &rules->arc.entry, "order") ||
        !names_have(&rules->arc.order, phase->entry.name))
        return;
    FOR_EACH (const struct phase, other, &rules->arc.phases)
        if (choice_offers(phase->exit, other->entry.name) &&
            !names_have(&rules->arc.order, other->entry.name))
            findings_error(findings, &phase->entry, "exit", "\"%s\" is not in arc.order",
                           other->entry.name);
}

#define OWNER struct phase
static const struct key phase_keys[] = {
    KEY("target_intensity", target_intensity, KEY_NUMBER,
        "In place of a story: the height of the fights in this phase. The input over_target also "
        "reads it.",
        .max = 1),
    SPAN("min_s", min_s, 0, DAY_S, "0",
         "No exit is taken before this. A range is drawn from each time."),
    SPAN("max_s", max_s, 0.1, DAY_S, "60",
         "After this the next phase in the order begins regardless."),
    NUMBER("budget", budget, 0, 100, 1, "Multiplies the budget."),
    FLAG("wants_fight", wants_fight, false,
         "Whether a fight is to be started if nothing offers one."),
    FLAG("rest", rest, false, "Whether nothing new may be sent against the players."),
    FLAG("withdraws", withdraws, false,
         "Whether those who were sent, and are not fighting, are called off."),
    KEY("spawners", spawners, KEY_NUMBER,
        "A spawner's share of the budget, 1 if left out; 0 stops it wholly.", .shape = SHAPE_MAP,
        .max = 100),
    CHOICE("exit", exit, "arc.phases",
           "When to leave early, and for where; no pick means the next phase.", .required = false),
    {0},
};
const struct schema phase_schema = {
    .size = sizeof(OWNER), .keys = phase_keys, .check = check_phase};
#undef OWNER

static void check_arc(const void *section, const struct rules *rules, struct findings *findings)
{
    (void)rules;
    const struct arc *arc = section;
    FOR_EACH (const struct config_value, item, &arc->order)
        for (size_t i = 0; i < item_index; i++)
            if (text_equal(((const struct config_value *)arc->order.items[i])->text, item->text))
                findings_error(findings, &item->entry, NULL, "\"%s\" comes twice", item->text);
}

#define OWNER struct arc
static const struct key arc_keys[] = {
    KEY("order", order, KEY_NAME, "The phases, in turn. The first follows the last.",
        .shape = SHAPE_LIST, .refers = "arc.phases", .required = true,
        .fallback = "[\"calm\", \"build\", \"peak\", \"fade\", \"relax\"]"),
    KEY("phases", phases, KEY_SECTION,
        "What each phase is. Entries are laid over the default ones.", .shape = SHAPE_MAP,
        .schema = &phase_schema, .fallback = DEFAULT_PHASES),
    {0},
};
const struct schema arc_schema = {.size = sizeof(OWNER), .keys = arc_keys, .check = check_arc};
#undef OWNER

const struct phase *phase_at(const struct arc *arc, size_t index)
{
    const struct config_value *item = arc->order.items[index < arc->order.count ? index : 0];
    return entry_find(&arc->phases, item->text);
}

const struct phase *phase_after(const struct arc *arc, const struct phase *phase)
{
    for (size_t i = 0; i < arc->order.count; i++)
        if (phase_at(arc, i) == phase)
            return phase_at(arc, i + 1);
    return phase_at(arc, 0);
}

double phase_share(const struct phase *phase, const char *spawner)
{
    const struct config_value *share = entry_find(&phase->spawners, spawner);
    return share ? share->number : 1;
}
