/* Ambient's config keys and saved state. */
#include "director/lint/rosters.h"
#include "spawners/ambient/ambient.h"

#define DELIVERY(text) CHOICE("delivery", delivery, "deliveries", text, .required = false)
#define PREFER \
    LIST_OF("prefer", prefer, consideration_schema, \
            "Considerations that weigh its spawn places, in addition to placement.prefer.")

static void advise_population(const void *section, const struct rules *rules,
                              struct findings *findings)
{
    const struct population *population = section;
    if (population->count > rules->limits.npcs)
        findings_warn(findings, &population->entry, "count", "is above limits.npcs, %d",
                      rules->limits.npcs);
    double weight = population->option.weight;
    if (population->count * weight > 0 && population->count * weight < 0.5 &&
        !population->option.when.count && !rules->styles.count)
        findings_warn(findings, &population->entry, "weight",
                      "scales the count to %g, which rounds to 0, so nobody ever appears",
                      population->count * weight);
    advise_roster(population->roster, (struct sending){.delivery = population->delivery}, rules,
                  findings);
}

#define OWNER struct population
static const struct key population_keys[] = {
    ROSTER("The archetypes that it is drawn from."),
    KEY("count", count, KEY_INTEGER,
        "How many to keep around each group, the game's own included. Its weight scales this.",
        .max = 100000, .required = true),
    NUMBER("refill_s", refill_s, 0, DAY_S, 10, "After one is killed, none is added for this long."),
    NUMBER("max_speed_mps", max_speed_mps, 0, 10000, 40,
           "None is added around a player who is faster than this."),
    DELIVERY("How they arrive, if not offscreen."),
    PREFER,
    MIXIN(option, option_schema),
    {0},
};
static const struct schema population_schema = {.size = sizeof(OWNER),
                                                .keys = population_keys,
                                                .extendable = true,
                                                .advise = advise_population};
#undef OWNER

static void advise_encounter(const void *section, const struct rules *rules,
                             struct findings *findings)
{
    const struct encounter *encounter = section;
    struct sending sending = {"ambient", true, encounter->share, encounter->max_threat,
                              encounter->delivery ? encounter->delivery
                                                  : rules->placement.delivery};
    advise_roster(encounter->roster, sending, rules, findings);
}

#define OWNER struct encounter
static const struct key encounter_keys[] = {
    ROSTER("The archetypes that it is drawn from."),
    NUMBER("share", share, 0.01, 100, 1, "Its size, as a share of the budget."),
    NUMBER("max_threat", max_threat, 0, 1000000, 0,
           "The most threat in it; 0 for no bound of its own."),
    DELIVERY("How it arrives."),
    PREFER,
    NAME("order_style", order_style, "If given, each member is ordered to engage in this style."),
    MIXIN(option, option_schema),
    {0},
};
static const struct schema encounter_schema = {
    .size = sizeof(OWNER), .keys = encounter_keys, .extendable = true, .advise = advise_encounter};
#undef OWNER

static void advise_response(const void *section, const struct rules *rules,
                            struct findings *findings)
{
    advise_roster(((const struct response *)section)->roster, (struct sending){0}, rules, findings);
}

#define OWNER struct response
static const struct key response_keys[] = {
    ROSTER("The archetypes that those who come are drawn from."),
    INTEGER("count", count, 1, 1000, 1, "How many come."),
    NAME("on", on, "The incident or crime that it answers, if not the one of its own name."),
    KEY("delivery", delivery, KEY_NAME, "How they arrive, if not offscreen.",
        .refers = "deliveries"),
    NAME("order_style", order_style,
         "The style of their order to use the place, if not the response's name."),
    SPAN("distance_m", distance_m, 0, FAR_M, "[25, 60]", "How far from the incident they appear."),
    NUMBER("delay_s", delay_s, 0, DAY_S, 2, "The time before they are sent."),
    NUMBER("give_up_s", give_up_s, 0, DAY_S, 30, "After this long no more are sent."),
    NUMBER("stay_s", stay_s, 0, DAY_S, 60, "After this long they withdraw."),
    NUMBER("same_m", same_m, 0, FAR_M, 20,
           "An incident this near to one being answered is the same one."),
    KEY("witness", witness, KEY_NAME,
        "If given, one of these must be near, and live through the delay.", .shape = SHAPE_LIST,
        .refers = "archetypes"),
    NUMBER("witness_m", witness_m, 0, FAR_M, 50, "How near the witness must be."),
    MIXIN(option, option_schema),
    {0},
};
static const struct schema response_schema = {
    .size = sizeof(OWNER), .keys = response_keys, .extendable = true, .advise = advise_response};
#undef OWNER

#define OWNER struct node
static const struct key node_keys[] = {
    POSITION("pos", pos, "The spot."),
    NAME("area", area, "Its area, which is needed if players there report one."),
    KEY("users", users, KEY_NAME, "The archetypes that may use it.", .shape = SHAPE_LIST,
        .refers = "archetypes", .required = true),
    NAME("order_style", order_style, "The style of the order, if not the node's name."),
    NUMBER("activate_m", activate_m, 0, FAR_M, 100, "It is used only while a player is this near."),
    NUMBER("reach_m", reach_m, 0, FAR_M, 60, "How far away a user may be fetched from."),
    SPAN("duration_s", duration_s, 1, DAY_S, "[20, 40]", "How long one use lasts."),
    MIXIN(option, option_schema),
    {0},
};
static const struct schema node_schema = {
    .size = sizeof(OWNER), .keys = node_keys, .extendable = true};
#undef OWNER

/* An encounter of weight 0 is for scripts to start, and needs neither the arc nor a choice. */
static void advise_ambient(const void *section, const struct rules *rules,
                           struct findings *findings)
{
    const struct ambient *ambient = section;
    bool any_for_the_arc = false;
    FOR_EACH (const struct encounter, encounter, &ambient->encounters) {
        if (encounter->option.weight == 0)
            continue;
        any_for_the_arc = true;
        if (ambient->choose && !choice_offers(ambient->choose, encounter->entry.name))
            findings_warn(findings, &encounter->entry, NULL,
                          "is not in %s, so it never fires; if it is for scripts, give it weight 0",
                          ambient->choose->entry.path);
    }
    if (any_for_the_arc)
        advise_attacks(&ambient->entry, "encounters", ambient->entry.name, true, rules, findings);
    struct pick_set picks = {rules, &ambient->encounters, offsetof(struct encounter, option),
                             !ambient->allow_repeats, NULL};
    advise_shadows(&picks,
                   ambient->choose ? ambient->choose
                                   : choice_among(findings->arena, &ambient->encounters, ""),
                   findings);
}

#define OWNER struct ambient
static const struct key ambient_keys[] = {
    MAP_OF("populations", populations, population_schema, "NPCs to keep around each group."),
    MAP_OF("encounters", encounters, encounter_schema, "Fights to start when the arc wants one."),
    CHOICE("choose", choose, "spawners.ambient.encounters",
           "Picks the encounter, if not by dual utility among them all.", .required = false),
    FLAG("allow_repeats", allow_repeats, false,
         "Whether an encounter may follow itself when another is open."),
    NUMBER("top_up_s", top_up_s, 0, DAY_S, 4, "The least time from one attack to an encounter."),
    NUMBER("top_up_share", top_up_share, 0, 1, 1,
           "An encounter tops a fight up only while less than this share of the budget is in it."),
    MAP_OF("responses", responses, response_schema, "Who comes to an incident or a crime."),
    MAP_OF("nodes", nodes, node_schema, "Marked spots, which NPCs nearby are ordered to use."),
    {0},
};
const struct schema ambient_schema = {
    .size = sizeof(OWNER), .keys = ambient_keys, .advise = advise_ambient};
#undef OWNER

#define OWNER struct group_memory
static const struct field group_memory_fields[] = {
    FIELD("group", group, FIELD_TEXT),
    FIELD("last_encounter", last_encounter, FIELD_TEXT),
    FIELD("encounter", encounter, FIELD_TEXT),
    FIELD("sent_s", sent_s, FIELD_REAL),
    FIELD_OF("losses", losses, FIELD_TABLE, event_time_record),
    {0},
};
const struct record group_memory_record = {sizeof(OWNER), group_memory_fields};
#undef OWNER

#define OWNER struct incident
static const struct field incident_fields[] = {
    FIELD("response", response, FIELD_TEXT),
    FIELD_OF("spot", location, FIELD_RECORD, location_record),
    FIELD("due_s", due_s, FIELD_REAL),
    FIELD("witness", witness, FIELD_TEXT),
    FIELD("encounter", encounter, FIELD_TEXT),
    FIELD("lost", lost, FIELD_INT),
    {0},
};
static const struct record incident_record = {sizeof(OWNER), incident_fields};
#undef OWNER

#define OWNER struct summons
static const struct field summons_fields[] = {
    FIELD("encounter", encounter, FIELD_TEXT),
    FIELD("player", player, FIELD_TEXT),
    FIELD("alone", alone, FIELD_BOOL),
    FIELD("until_s", until_s, FIELD_REAL),
    {0},
};
static const struct record summons_record = {sizeof(OWNER), summons_fields};
#undef OWNER

#define OWNER struct ambient_state
static const struct field state_fields[] = {
    FIELD_OF("scenes", memories, FIELD_TABLE, group_memory_record),
    FIELD_OF("incidents", incidents, FIELD_LIST, incident_record),
    FIELD_OF("summonses", summonses, FIELD_LIST, summons_record),
    FIELD_OF("uses", uses, FIELD_TABLE, event_time_record),
    {0},
};
const struct record ambient_record = {sizeof(OWNER), state_fields};
#undef OWNER
