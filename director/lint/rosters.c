#include "director/lint/rosters.h"

#include "director/lint/conditions.h"
#include "director/lint/ignored.h"
#include "director/rules/delivery.h"

/* Only this many of the first options are tested for hiding later ones, to keep a long list quick.
 */
enum { SHADOWS_TRIED = 64 };

/* A budget rounds to the nearest common enemy. */
static const double ROUNDING = 0.5;

static const void *picked(const struct pick_set *picks, const struct choice *choice)
{
    return picks->entries ? entry_find(picks->entries, choice->pick) : NULL;
}

static const struct option *own_option(const struct pick_set *picks, const struct choice *choice)
{
    const char *entry = picked(picks, choice);
    return entry ? (const void *)(entry + picks->option_offset) : NULL;
}

static double top_rank(const struct pick_set *picks, const struct choice *choice)
{
    const struct option *own = own_option(picks, choice);
    return option_top_rank(picks->rules, &choice->option) +
           (own ? option_top_rank(picks->rules, own) : 0);
}

static bool is_sure(const struct pick_set *picks, const struct choice *choice)
{
    const struct option *own = own_option(picks, choice);
    return !choice->options.count && option_is_always_open(picks->rules, &choice->option, NULL) &&
           (!own || option_is_always_open(picks->rules, own, choice->pick));
}

static bool outranks(const struct pick_set *picks, const struct choice *sure,
                     const struct choice *other)
{
    const struct option *own = own_option(picks, sure);
    bool steady = !sure->option.when.count && (!own || !own->when.count);
    return steady && top_rank(picks, sure) > top_rank(picks, other);
}

static const struct choice *find_shadow(const struct pick_set *picks, const struct choice *choice,
                                        size_t index)
{
    const struct choice *victim = choice->options.items[index];
    const struct choice *first = NULL;
    for (size_t i = 0; i < choice->options.count && i < SHADOWS_TRIED; i++) {
        const struct choice *other = choice->options.items[i];
        bool before = choice->reasoner == REASONER_PRIORITY
                          ? i < index
                          : choice->reasoner == REASONER_UTILITY && outranks(picks, other, victim);
        if (!before || !is_sure(picks, other))
            continue;
        bool same_pick = picked(picks, other) && picked(picks, other) == picked(picks, victim);
        if (same_pick && choice->reasoner == REASONER_PRIORITY)
            return NULL; /* the choice's own check tells of that */
        if (picks->stands_in_for &&
            (!victim->pick || !picks->stands_in_for(picks->rules, picked(picks, other),
                                                    picked(picks, victim), choice->reasoner)))
            continue;
        if (!picks->never_twice_running || (first && picked(picks, first) != picked(picks, other)))
            return first ? first : other;
        first = other;
    }
    return NULL;
}

/* A choice that the config does not state is told of at the entry that it stands for. */
static const struct entry *place_of(const struct pick_set *picks, const struct choice *holder,
                                    const struct choice *option)
{
    return text_equal(holder->entry.path, option->entry.path) ? picked(picks, option)
                                                              : &option->entry;
}

void advise_shadows(const struct pick_set *picks, const struct choice *choice,
                    struct findings *findings)
{
    FOR_EACH (const struct choice, option, &choice->options) {
        const struct option *own = own_option(picks, option);
        bool turned_off = option->option.weight == 0 || (own && own->weight == 0);
        const struct choice *shadow = turned_off ? NULL : find_shadow(picks, choice, option_index);
        if (shadow)
            findings_warn(findings, place_of(picks, choice, option), NULL,
                          "is shadowed by %s, which %s and is always open, so it never fires",
                          place_of(picks, choice, shadow)->path,
                          choice->reasoner == REASONER_PRIORITY ? "comes first"
                                                                : "has a higher rank");
        else
            advise_shadows(picks, option, findings);
    }
}

static const char *provokes(const struct archetype *archetype)
{
    return archetype->provokes ? archetype->provokes : "";
}

/* Under dual utility, waves take turns by what they provoke, whatever the ranks. */
static bool archetype_stands_in_for(const struct rules *rules, const void *first,
                                    const void *second, enum reasoner reasoner)
{
    const struct archetype *a = first;
    const struct archetype *b = second;
    return a->max_alive >= rules->limits.npcs && a->threat <= b->threat &&
           text_equal(a->faction, b->faction) &&
           (reasoner == REASONER_PRIORITY || text_equal(provokes(a), provokes(b)));
}

static bool limits_allow(const struct rules *rules, const struct archetype *archetype, bool attacks)
{
    return archetype->max_alive > 0 &&
           (!attacks || archetype->threat <= rules->limits.threat_on_one_player);
}

static bool offers_anyone(const struct rules *rules, const struct choice *choice, bool attacks)
{
    if (option_is_never_open(rules, &choice->option, NULL))
        return false;
    FOR_EACH (const struct choice, option, &choice->options)
        if (offers_anyone(rules, option, attacks))
            return true;
    const struct archetype *archetype = entry_find(&rules->archetypes, choice->pick);
    return archetype && limits_allow(rules, archetype, attacks) &&
           !option_is_never_open(rules, &archetype->option, choice->pick);
}

static bool offers_a_way(const struct rules *rules, const struct choice *choice,
                         struct sending sending)
{
    if (option_is_never_open(rules, &choice->option, NULL))
        return false;
    FOR_EACH (const struct choice, option, &choice->options)
        if (offers_a_way(rules, option, sending))
            return true;
    const struct delivery *delivery = entry_find(&rules->deliveries, choice->pick);
    return delivery && delivery_suits(delivery, sending.share > 0, sending.attacks) &&
           !option_is_never_open(rules, &delivery->option, choice->pick);
}

void advise_delivery(struct sending sending, const struct rules *rules, struct findings *findings)
{
    if (sending.delivery && !offers_a_way(rules, sending.delivery, sending))
        findings_warn(findings, &sending.delivery->entry, NULL,
                      "offers no way that is ever open, so nobody arrives (a portal serves only "
                      "waves and encounters, and a transform only attacks)");
}

static double best_phase_share(const struct rules *rules, const char *spawner, bool starts_fight)
{
    double best = 0;
    FOR_EACH (const struct config_value, name, &rules->arc.order) {
        const struct phase *phase = entry_find(&rules->arc.phases, name->text);
        if (!phase->rest && (phase->wants_fight || !starts_fight))
            best = greater(best, phase->budget * phase_share(phase, spawner));
    }
    return best;
}

/* For a lone player, at the usual difficulty. */
static double greatest_budget(const struct rules *rules, struct sending sending)
{
    double budget = rules->pacing.threat * sending.share *
                    (rules->learning.enabled ? rules->learning.max_scale : 1) *
                    best_phase_share(rules, sending.spawner, false);
    FOR_EACH (const struct style, style, &rules->styles)
        budget = style->budget > 1 && find_graded(rules, &style->when)
                     ? NO_BOUND
                     : lesser(budget * greater(1, style->budget), NO_BOUND);
    return sending.max_threat > 0 ? lesser(budget, sending.max_threat) : budget;
}

static double least_threat(const struct rules *rules, const struct choice *choice)
{
    const struct archetype *archetype = entry_find(&rules->archetypes, choice->pick);
    double least = archetype ? archetype->threat : NO_BOUND;
    FOR_EACH (const struct choice, option, &choice->options)
        least = lesser(least, least_threat(rules, option));
    return least;
}

/* The cheapest of a roster is sent whatever the budget. One past the limits has had its warning. */
static void advise_prices(const struct choice *choice, double budget, double cheapest,
                          const struct rules *rules, struct findings *findings)
{
    FOR_EACH (const struct choice, option, &choice->options)
        advise_prices(option, budget, cheapest, rules, findings);
    const struct archetype *archetype = entry_find(&rules->archetypes, choice->pick);
    if (archetype && limits_allow(rules, archetype, true) &&
        archetype->threat >= greater(budget, cheapest) + ROUNDING)
        findings_warn(
            findings, &choice->entry, NULL,
            "\"%s\", of threat %g, costs more than the largest budget here (%g), so a lone "
            "player never meets it",
            choice->pick, archetype->threat, budget);
}

static void advise_ally(const struct entry *entry, const char *key, const char *name,
                        const struct rules *rules, struct findings *findings)
{
    const struct archetype *archetype = entry_find(&rules->archetypes, name);
    if (archetype && archetype_stance(rules, archetype) == STANCE_ALLY)
        findings_warn(findings, entry, key, "\"%s\" is an ally, so it is never sent to attack",
                      name);
}

static void advise_allies(const struct choice *choice, const struct rules *rules,
                          struct findings *findings)
{
    advise_ally(&choice->entry, NULL, choice->pick, rules, findings);
    FOR_EACH (const struct choice, option, &choice->options)
        advise_allies(option, rules, findings);
}

void advise_roster(const struct choice *roster, struct sending sending, const struct rules *rules,
                   struct findings *findings)
{
    advise_delivery(sending, rules, findings);
    if (sending.attacks)
        advise_allies(roster, rules, findings);
    if (!offers_anyone(rules, roster, sending.attacks)) {
        findings_warn(findings, &roster->entry, NULL,
                      "holds nobody who is ever open and whom the limits allow, so it never fires");
        return;
    }
    struct pick_set picks = {rules, &rules->archetypes, offsetof(struct archetype, option), false,
                             archetype_stands_in_for};
    advise_shadows(&picks, roster, findings);
    double budget = sending.share > 0 ? greatest_budget(rules, sending) : 0;
    if (budget > 0)
        advise_prices(roster, budget, least_threat(rules, roster), rules, findings);
}

void advise_member(const struct entry *entry, const char *key, const char *archetype,
                   struct sending sending, const struct rules *rules, struct findings *findings)
{
    advise_delivery(sending, rules, findings);
    if (sending.attacks)
        advise_ally(entry, key, archetype, rules, findings);
    advise_fixed_member(entry, key, archetype, rules, findings);
    if (!limits_allow(rules, entry_find(&rules->archetypes, archetype), sending.attacks))
        findings_warn(findings, entry, key,
                      "the limits or its max_alive allow no \"%s\", so it never appears",
                      archetype);
}

void advise_attacks(const struct entry *entry, const char *key, const char *spawner,
                    bool starts_fight, const struct rules *rules, struct findings *findings)
{
    if (best_phase_share(rules, spawner, starts_fight) == 0)
        findings_warn(findings, entry, key,
                      "never fires: each phase in arc.order is a rest%s or gives %s no budget",
                      starts_fight ? ", wants no fight," : "", spawner);
}
