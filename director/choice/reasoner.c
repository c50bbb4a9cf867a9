#include "director/choice/reasoner.h"

#include "director/base/index.h"

enum { DECK_MAX = 64 };

static const char *const reasoner_words[] = {"utility", "priority", "sequence", "deck", NULL};

static bool is_always_open(const struct choice *choice)
{
    const struct option *option = &choice->option;
    return !option->when.count && option->cooldown_s.high == 0 && !option->enabled_by &&
           option->weight > 0;
}

static void check_choice(const void *section, const struct rules *rules, struct findings *findings)
{
    (void)rules;
    const struct choice *choice = section;
    bool is_exit = strncmp(choice->entry.path, "arc.", strlen("arc.")) == 0;
    if (!choice->pick && !choice->options.count && !is_exit)
        findings_error(findings, &choice->entry, NULL, "needs a pick, or options");
    if (choice->pick && choice->options.count)
        findings_error(findings, &choice->entry, NULL, "takes either pick or options, not both");
    if (choice->reasoner == REASONER_DECK && choice->options.count > DECK_MAX)
        findings_error(findings, &choice->entry, "options", "a deck holds at most %d", DECK_MAX);
    if (choice->reasoner != REASONER_PRIORITY)
        return;
    for (size_t i = 0; i < choice->options.count; i++) {
        const struct choice *earlier = choice->options.items[i];
        for (size_t j = i + 1; earlier->pick && j < choice->options.count; j++) {
            const struct choice *later = choice->options.items[j];
            if (is_always_open(earlier) && later->pick && text_equal(earlier->pick, later->pick) &&
                findings_trust(findings, &earlier->entry, NULL))
                findings_warn(findings, &later->entry, NULL, "is shadowed by %s, so never fires",
                              earlier->entry.path);
        }
    }
}

#define OWNER struct choice
static const struct key choice_keys[] = {
    KEY("pick", pick, KEY_NAME, "The name that this option stands for.",
        .refers = REFERS_AS_HOLDER),
    KEY("options", options, KEY_SECTION, "In place of a pick: the options of a reasoner.",
        .shape = SHAPE_LIST, .schema = &choice_schema, .refers = REFERS_AS_HOLDER),
    WORD("reasoner", reasoner, reasoner_words, "utility", "How one of the options is chosen."),
    MIXIN(option, option_schema),
    {0},
};
const struct schema choice_schema = {.title = "choice",
                                     .size = sizeof(OWNER),
                                     .keys = choice_keys,
                                     .text_means = "pick",
                                     .list_means = "options",
                                     .check = check_choice};
#undef OWNER

/* One thing to note at the commit: that an option ran, or where a reasoner stands. */
struct step {
    const struct option *option;
    const struct choice *reasoner;
    size_t index;
    uint64_t dealt;
};

struct outcome {
    struct score score;
    struct decision decision;
};

bool draw_offer(struct draw *draw, struct rng *rng, struct score score)
{
    if (score.weight <= 0 || (draw->total_weight > 0 && score.rank < draw->rank))
        return false;
    if (draw->total_weight == 0 || score.rank > draw->rank) {
        *draw = (struct draw){score.rank, score.weight};
        return true;
    }
    draw->total_weight += score.weight;
    return rng_unit(rng) * draw->total_weight < score.weight;
}

static void add_step(const struct chooser *chooser, struct decision *decision, struct step step)
{
    struct arena *scratch = &chooser->situation.tick->scratch;
    struct step *copy = arena_take(scratch, sizeof *copy);
    *copy = step;
    list_push_in(scratch, &decision->trail, copy);
}

static struct outcome evaluate(const struct chooser *chooser, const struct choice *choice);

static void keep_first_veto(struct decision *decision, const struct outcome *outcome)
{
    if (!decision->made && !decision->veto_key)
        decision->veto_key = outcome->decision.veto_key;
}

/* The first open option from `start` on, going round. */
static struct decision choose_in_order(const struct chooser *chooser, const struct choice *choice,
                                       size_t start, size_t *index)
{
    struct decision none = {0};
    for (size_t i = 0; i < choice->options.count; i++) {
        *index = (start + i) % choice->options.count;
        struct outcome outcome = evaluate(chooser, choice->options.items[*index]);
        if (outcome.decision.made)
            return outcome.decision;
        keep_first_veto(&none, &outcome);
    }
    return none;
}

static uint64_t card(size_t index)
{
    return index < DECK_MAX ? (uint64_t)1 << index : 0;
}

static struct decision choose_by_utility(const struct chooser *chooser, const struct choice *choice,
                                         uint64_t left_out, size_t *index)
{
    struct decision best = {0};
    struct draw draw = {0};
    for (size_t i = 0; i < choice->options.count; i++) {
        if (left_out & card(i))
            continue;
        struct outcome outcome = evaluate(chooser, choice->options.items[i]);
        keep_first_veto(&best, &outcome);
        if (outcome.decision.made &&
            draw_offer(&draw, &chooser->situation.tick->rng, outcome.score)) {
            best = outcome.decision;
            *index = i;
        }
    }
    return best;
}

/* Reshuffles when no open card is left, and then avoids dealing the last card again. */
static struct decision choose_from_deck(const struct chooser *chooser, const struct choice *choice,
                                        const struct option_history *history, struct step *step)
{
    step->dealt = history ? history->dealt : 0;
    struct decision decision = choose_by_utility(chooser, choice, step->dealt, &step->index);
    if (!decision.made && history && history->cursor > 0) {
        step->dealt = 0;
        decision =
            choose_by_utility(chooser, choice, card((size_t)history->cursor - 1), &step->index);
        if (!decision.made)
            decision = choose_by_utility(chooser, choice, 0, &step->index);
    }
    step->dealt |= card(step->index);
    return decision;
}

static struct decision choose_option(const struct chooser *chooser, const struct choice *choice)
{
    struct step step = {.reasoner = choice};
    if (choice->reasoner == REASONER_UTILITY)
        return choose_by_utility(chooser, choice, 0, &step.index);
    if (choice->reasoner == REASONER_PRIORITY)
        return choose_in_order(chooser, choice, 0, &step.index);

    const struct option_history *history =
        table_find(chooser->situation.histories, choice->entry.path);
    struct decision decision =
        choice->reasoner == REASONER_DECK
            ? choose_from_deck(chooser, choice, history, &step)
            : choose_in_order(chooser, choice, history ? (size_t)history->cursor : 0, &step.index);
    if (decision.made)
        add_step(chooser, &decision, step);
    return decision;
}

static struct decision choose_leaf(const struct chooser *chooser, const struct choice *leaf,
                                   struct score *score)
{
    struct offer offer = {0};
    if (chooser->offer)
        offer = chooser->offer(chooser->context, leaf->pick);
    if (offer.veto_key)
        return (struct decision){.veto_key = offer.veto_key};

    struct decision decision = {.made = true, .pick = leaf->pick};
    if (offer.option) {
        struct situation situation = chooser->situation;
        situation.player = offer.player ? offer.player : situation.player;
        struct score own = option_score(&situation, offer.option, leaf->pick);
        if (own.weight == 0)
            return (struct decision){.veto_key = own.veto_key};
        score->rank += own.rank;
        score->weight *= own.weight;
        add_step(chooser, &decision, (struct step){.option = offer.option});
    }
    return decision;
}

static struct outcome evaluate(const struct chooser *chooser, const struct choice *choice)
{
    struct outcome outcome = {.score = option_score(&chooser->situation, &choice->option, NULL)};
    if (outcome.score.weight == 0)
        outcome.decision.veto_key = outcome.score.veto_key;
    else if (choice->options.count)
        outcome.decision = choose_option(chooser, choice);
    else
        outcome.decision = choose_leaf(chooser, choice, &outcome.score);
    if (outcome.decision.made)
        add_step(chooser, &outcome.decision, (struct step){.option = &choice->option});
    return outcome;
}

struct decision reasoner_choose(const struct chooser *chooser, const struct choice *choice)
{
    struct decision decision = evaluate(chooser, choice).decision;
    if (!decision.made && !decision.veto_key)
        decision.veto_key = choice->entry.path;
    return decision;
}

struct decision decision_for(struct tick *tick, const struct option *option)
{
    struct decision decision = {.made = true, .pick = option->entry.name};
    add_step(&(struct chooser){.situation.tick = tick}, &decision, (struct step){.option = option});
    return decision;
}

void reasoner_commit(const struct situation *situation, const struct decision *decision)
{
    FOR_EACH (const struct step, step, &decision->trail) {
        if (step->option) {
            option_ran(situation, step->option);
            continue;
        }
        FOR_EACH (struct list, histories, situation->group_histories) {
            struct option_history *history =
                TABLE_ENSURE(histories, struct option_history, path, step->reasoner->entry.path);
            history->cursor = (int)step->index + 1;
            history->dealt = step->dealt;
        }
    }
}

bool choice_offers(const struct choice *choice, const char *pick)
{
    FOR_EACH (const struct choice, option, &choice->options)
        if (choice_offers(option, pick))
            return true;
    return choice->pick && text_equal(choice->pick, pick);
}

static void add_pick(struct index *seen, struct arena *arena, struct list *names, const char *pick)
{
    struct lookup same = lookup_in(names, names->count > INDEX_FEW ? seen : NULL);
    if (same.index)
        for (size_t i = seen->items.count; i < names->count; i++)
            index_file_name(seen, index_add(seen, names->items[i]), names->items[i]);
    lookup_add_name(&same, pick);
    FOR_EACH_FOUND (const char, name, same)
        if (text_equal(name, pick))
            return;
    list_push_in(arena, names, arena_text(arena, pick));
}

static void add_picks(struct index *seen, const struct choice *choice, struct arena *arena,
                      struct list *names)
{
    FOR_EACH (const struct choice, option, &choice->options)
        add_picks(seen, option, arena, names);
    if (choice->pick)
        add_pick(seen, arena, names, choice->pick);
}

void choice_picks(const struct choice *choice, struct arena *arena, struct list *names)
{
    struct index seen = {0};
    add_picks(&seen, choice, arena, names);
    index_free(&seen);
}

static struct choice *plain_choice(struct arena *arena, const char *pick, const char *path)
{
    struct choice *choice = arena_take(arena, sizeof *choice);
    choice->entry = (struct entry){.name = pick, .path = path};
    choice->pick = pick;
    choice->option = (struct option){.entry = choice->entry, .weight = 1};
    return choice;
}

const struct choice *choice_among(struct arena *arena, const struct list *map, const char *path)
{
    struct choice *choice = plain_choice(arena, NULL, path);
    FOR_EACH (const struct entry, entry, map)
        list_push_in(arena, &choice->options, plain_choice(arena, entry->name, path));
    return choice;
}

bool decision_asks_for_tag(const struct decision *decision, const struct list *named,
                           const char *tag)
{
    FOR_EACH (const struct step, step, &decision->trail)
        if (step->option && considerations_ask_for_tag(&step->option->when, named, tag))
            return true;
    return false;
}
