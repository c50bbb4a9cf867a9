/* Ambient's config keys and saved state. */
#include "director/lint/ground.h"
#include "director/lint/ignored.h"
#include "director/lint/rosters.h"
#include "spawners/ambient/ambient.h"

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
    if (population->option.rank != 0)
        findings_warn(findings, &population->entry, "rank",
                      "has no effect, since this is never weighed against another");
    advise_prefer(&population->prefer, rules, findings);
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

static void advise_response(const void *section, const struct rules *rules,
                            struct findings *findings)
{
    const struct response *response = section;
    advise_roster(response->roster, (struct sending){0}, rules, findings);
    advise_gate(&response->option, rules, findings);
    advise_fixed_delivery(&response->entry, response->delivery, rules, findings);
    if (!response->witness.count)
        findings_ignored(findings, &response->entry, KEYS("witness_m"), "it needs no witness");
    if (response->stay_s == 0)
        findings_warn(findings, &response->entry, "stay_s", "is 0, so they never come");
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

static void advise_node(const void *section, const struct rules *rules, struct findings *findings)
{
    const struct node *node = section;
    advise_gate(&node->option, rules, findings);
    advise_ground(&rules->map, &node->entry, node->pos, node->area, findings);
}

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
    .size = sizeof(OWNER), .keys = node_keys, .extendable = true, .advise = advise_node};
#undef OWNER

static bool encounter_stands_in_for(const struct rules *rules, const void *first,
                                    const void *second, enum reasoner reasoner)
{
    (void)reasoner;
    return encounter_is_plain(first) && encounter_trigger(rules, first) == TRIGGER_ARC &&
           encounter_trigger(rules, second) == TRIGGER_ARC;
}

/* Those of one trigger are rivals for its turns. One of weight 0 is for scripts, and needs none. */
static void advise_rivals(const struct ambient *ambient, enum trigger trigger,
                          const struct rules *rules, struct findings *findings)
{
    const struct choice *stated = ambient_choice(rules, ambient, trigger);
    struct list rivals = {0};
    bool all_plain = true;
    FOR_EACH (struct encounter, encounter, &ambient->encounters) {
        if (encounter_trigger(rules, encounter) != trigger || encounter->option.weight == 0)
            continue;
        if (stated && !choice_offers(stated, encounter->entry.name))
            findings_warn(findings, &encounter->entry, NULL,
                          "is not in %s, so it never fires; if it is for scripts, give it weight 0",
                          stated->entry.path);
        all_plain = all_plain && encounter_is_plain(encounter);
        list_push_in(findings->arena, &rivals, encounter);
    }
    if (trigger != TRIGGER_ARC || !rivals.count)
        return;
    advise_attacks(&ambient->entry, "encounters", ambient->entry.name, true, rules, findings);
    /* One that is not plain gives way while it is under way or used up, so it hides no other. */
    struct pick_set picks = {
        rules, &ambient->encounters, offsetof(struct encounter, option), !ambient->allow_repeats,
        all_plain && !ambient_choice(rules, ambient, TRIGGER_QUIET) ? NULL
                                                                    : encounter_stands_in_for};
    advise_shadows(&picks, stated ? stated : choice_among(findings->arena, &rivals, ""), findings);
}

static void advise_ambient(const void *section, const struct rules *rules,
                           struct findings *findings)
{
    const struct ambient *ambient = section;
    advise_rivals(ambient, TRIGGER_ARC, rules, findings);
    advise_rivals(ambient, TRIGGER_QUIET, rules, findings);
    FOR_EACH (const struct encounter, encounter, &ambient->encounters) {
        enum trigger trigger = encounter_trigger(rules, encounter);
        if ((trigger == TRIGGER_CLOCK || trigger == TRIGGER_OPEN) && ambient->choose &&
            choice_offers(ambient->choose, encounter->entry.name))
            findings_warn(findings, &ambient->choose->entry, NULL,
                          "never picks \"%s\", which comes by itself and waits for no turn",
                          encounter->entry.name);
    }
}

#define OWNER struct ambient
static const struct key ambient_keys[] = {
    MAP_OF("populations", populations, population_schema, "NPCs to keep around each group."),
    MAP_OF("encounters", encounters, encounter_schema,
           "Fights and scenes. Unless its keys say otherwise, each is a fight to start when the "
           "arc wants one."),
    CHOICE("choose", choose, "spawners.ambient.encounters",
           "Picks the fight, if not by dual utility among them all. If it names any scene, it "
           "picks those too.",
           .required = false),
    FLAG("allow_repeats", allow_repeats, false,
         "Whether an encounter may follow itself when another is open."),
    SPAN("top_up_s", top_up_s, 0, DAY_S, "[2, 4]",
         "The least time from one attack to an encounter. The more that luck decides fights, the "
         "nearer to the low end."),
    NUMBER("top_up_share", top_up_share, 0, 1, 1,
           "An encounter tops a fight up only while less than this share of the budget is in it."),
    NUMBER("scene_gap_s", scene_gap_s, 0, DAY_S, 30,
           "The least time from the end of one scene to the next, and likewise for help or a route "
           "that has no every_s."),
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
    FIELD("last_scene", last_scene, FIELD_TEXT),
    FIELD("scene_s", scene_s, FIELD_REAL),
    FIELD_OF("clocks", clocks, FIELD_TABLE, event_time_record),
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
    FIELD("triggered", triggered, FIELD_BOOL),
    FIELD("has_pos", has_pos, FIELD_BOOL),
    FIELD("pos", pos, FIELD_VEC),
    FIELD("due_s", due_s, FIELD_REAL),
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
    FIELD_OF("clocks", clocks, FIELD_TABLE, event_time_record),
    FIELD_OF("uses", uses, FIELD_TABLE, event_time_record),
    FIELD_OF("cooldowns", cooldowns, FIELD_TABLE, event_time_record),
    {0},
};
const struct record ambient_record = {sizeof(OWNER), state_fields};
#undef OWNER
