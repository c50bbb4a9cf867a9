/* Warnings of encounters that can never happen, and of keys that have no effect on one. */
#include "director/lint/conditions.h"
#include "director/lint/ignored.h"
#include "director/lint/rosters.h"
#include "spawners/ambient/ambient.h"

struct tally {
    int heads;
    double threat; /* of those who would attack */
    struct list types;
};

static void count_cast(const struct list *cast, const struct rules *rules,
                       struct findings *findings, struct tally *tally)
{
    FOR_EACH (const struct config_value, member, cast) {
        const struct archetype *archetype = entry_find(&rules->archetypes, member->entry.name);
        tally->heads += member->integer;
        if (member->integer > archetype->max_alive)
            findings_warn(findings, &member->entry, NULL,
                          "is above its max_alive, %d, so the encounter never happens",
                          archetype->max_alive);
        if (member->integer == 0 || archetype_stance(rules, archetype) != STANCE_HOSTILE)
            continue;
        tally->threat += member->integer * archetype->threat;
        if (!list_has(&tally->types, archetype))
            list_push_in(findings->arena, &tally->types, (void *)archetype);
    }
}

/* Returns how many there are in it. */
static int advise_cast(const struct encounter *encounter, const struct rules *rules,
                       struct findings *findings)
{
    const struct limits *limits = &rules->limits;
    const char *key = encounter->sides.count ? "sides" : "cast";
    struct tally tally = {0};
    count_cast(&encounter->cast, rules, findings, &tally);
    FOR_EACH (const struct side, side, &encounter->sides)
        count_cast(&side->cast, rules, findings, &tally);
    double most = encounter_kind(rules, encounter) == RUN_ATTACK
                      ? lesser(limits->threat_per_player, limits->threat_on_one_player)
                      : limits->threat_per_player;
    if (tally.heads > limits->npcs)
        findings_warn(findings, &encounter->entry, key,
                      "has %d NPCs, and limits.npcs is %d, so it never happens", tally.heads,
                      limits->npcs);
    else if (tally.types.count > (size_t)limits->types_in_combat)
        findings_warn(
            findings, &encounter->entry, key,
            "has %zu kinds of enemy, and limits.types_in_combat is %d, so it never happens",
            tally.types.count, limits->types_in_combat);
    else if (tally.threat > most)
        findings_warn(
            findings, &encounter->entry, key,
            "has a threat of %g, and the limits allow %g, so a lone player never meets it",
            tally.threat, most);
    const struct own_threat *own = encounter->threat;
    if (own && encounter->roster && !own->value && !own->times.count &&
        encounter->scales.high == 0 && own->base <= tally.threat)
        findings_warn(findings, &encounter->entry, "threat",
                      "leaves no room for the roster, since the cast has a threat of %g",
                      tally.threat);
    return tally.heads;
}

static bool is_one_time(const struct encounter *encounter)
{
    FOR_EACH (const struct consideration, test, &encounter->option.when)
        if (test->input == INPUT_RUNS && !test->name && test->otherwise == 0 &&
            (test->is ? test->max < 1 : !consideration_has_bounds(test)))
            return true;
    return encounter->once;
}

static void advise_attackers(const struct encounter *encounter, const struct rules *rules,
                             struct findings *findings)
{
    struct list names = {0};
    choice_picks(encounter->roster, findings->arena, &names);
    const struct archetype *least = NULL;
    const struct archetype *most = NULL;
    FOR_EACH (const char, name, &names) {
        const struct archetype *archetype = entry_find(&rules->archetypes, name);
        least = !least || archetype->threat < least->threat ? archetype : least;
        most = !most || archetype->threat > most->threat ? archetype : most;
        if (archetype_stance(rules, archetype) == STANCE_NEUTRAL)
            findings_warn(
                findings, &encounter->roster->entry, NULL,
                "\"%s\" attacks nobody, so is never drawn; put it in a cast to have it come along",
                name);
    }
    if (most != least && is_one_time(encounter) && !encounter->cast.count)
        findings_warn(findings, &encounter->roster->entry, NULL,
                      "is drawn by chance and budget, so \"%s\" may be left out of the only time "
                      "that this happens; put it in a cast",
                      most->entry.name);
}

static void advise_members(const struct encounter *encounter, const struct rules *rules,
                           struct findings *findings)
{
    enum run_kind kind = encounter_kind(rules, encounter);
    int heads = advise_cast(encounter, rules, findings);
    bool is_paced = kind == RUN_ATTACK && !encounter->threat;
    struct sending sending = {"ambient", kind == RUN_ATTACK || kind == RUN_RAID,
                              is_paced ? encounter->share : 0, encounter->max_threat,
                              encounter->delivery};
    if (!sending.delivery && kind == RUN_ATTACK)
        sending.delivery = rules->placement.delivery;
    if (heads > 0) {
        advise_delivery((struct sending){.attacks = kind == RUN_ATTACK && heads == 1,
                                         .delivery = sending.delivery},
                        rules, findings);
        sending.delivery = NULL;
    }
    if (encounter->roster)
        advise_roster(encounter->roster, sending, rules, findings);
    if (encounter->roster && (kind == RUN_ATTACK || kind == RUN_RAID))
        advise_attackers(encounter, rules, findings);
    if (kind == RUN_SCENE && encounter->attacks && encounter_is_harmless(rules, encounter))
        findings_warn(findings, &encounter->entry, NULL,
                      "has nobody who would attack, so it is played as a scene; to say so, write "
                      "\"attacks\": false");
}

static void advise_place(const struct entry *entry, const char *key, const char *name,
                         const struct rules *rules, struct findings *findings)
{
    if (entry_find(&rules->regions, name) || entry_find(&rules->map.areas, name))
        return;
    const char *meant = findings_suggest(findings, &rules->regions, name);
    findings_warn(
        findings, entry, key,
        "no region or area is named \"%s\", so it happens only in a world whose own map has one%s",
        name, meant[0] ? meant : findings_suggest(findings, &rules->map.areas, name));
}

static void advise_idle_keys(const struct encounter *encounter, const struct rules *rules,
                             struct findings *findings)
{
    enum run_kind kind = encounter_kind(rules, encounter);
    enum trigger trigger = encounter_trigger(rules, encounter);
    bool attacks = kind == RUN_ATTACK || kind == RUN_RAID;
    const struct entry *entry = &encounter->entry;
    if (trigger != TRIGGER_CLOCK)
        findings_ignored(findings, entry, KEYS("in_rests"), "there is no every_s");
    else if (encounter->option.weight == 0)
        findings_ignored(findings, entry, KEYS("every_s"), "its weight is 0");
    if (!encounter->roster)
        findings_ignored(findings, entry, KEYS("threat", "max_threat", "share"),
                         "there is no roster to fill it");
    else if (encounter->threat && encounter->scales.high == 0)
        findings_ignored(findings, entry, KEYS("share"), "threat sets its size");
    if (!attacks)
        findings_ignored(findings, entry, KEYS("scales"), "it is no attack");
    else if (!encounter->threat && !encounter->cast.count)
        findings_ignored(findings, entry, KEYS("scales"), "the budget sizes it already");
    if (encounter->once && encounter->option.cooldown_s.high > 0)
        findings_warn(findings, entry, "cooldown_s", "has no effect, since it happens once");
    if (kind == RUN_ESCORT && !encounter->attacks)
        findings_warn(findings, entry, "attacks",
                      "has no effect, since allies come to follow a player; to have them wait "
                      "somewhere, give the encounter a region as its target");
    if (kind != RUN_JOURNEY)
        findings_ignored(findings, entry, KEYS("speed_mps"), "there is no route");
    if (trigger == TRIGGER_CLOCK && encounter->every_s.high < encounter->warning_s &&
        !encounter->once)
        findings_warn(findings, entry, "every_s",
                      "is less than warning_s, so it comes only every %g s", encounter->warning_s);
    if (trigger == TRIGGER_CLOCK || trigger == TRIGGER_OPEN)
        advise_gate(&encounter->option, rules, findings);
    if (trigger == TRIGGER_CLOCK && attacks && !encounter->in_rests && !encounter->threat)
        advise_attacks(entry, "every_s", "ambient", false, rules, findings);
}

void encounter_advise(const void *section, const struct rules *rules, struct findings *findings)
{
    const struct encounter *encounter = section;
    advise_members(encounter, rules, findings);
    advise_idle_keys(encounter, rules, findings);
    advise_prefer(&encounter->prefer, rules, findings);
    if (encounter->threat)
        advise_factors(&encounter->threat->times, rules, findings);
    if (encounter->target) {
        advise_measure(encounter->target->highest, rules, findings);
        advise_measure(encounter->target->lowest, rules, findings);
    }
    FOR_EACH (const struct config_value, stop, &encounter->route)
        advise_place(&stop->entry, NULL, stop->text, rules, findings);
    if (encounter_region(encounter))
        advise_place(&encounter->target->entry, "region", encounter_region(encounter), rules,
                     findings);
}
