#include "director/choice/option.h"

#define OWNER struct enabler
static const struct key enabler_keys[] = {
    KEY("event", event, KEY_NAME, "The name of a crime, incident or signal, or an event type.",
        .required = true),
    NUMBER("for_s", for_s, 0, DAY_S, 60, "How long after the event the option stays open."),
    {0},
};
static const struct schema enabler_schema = {.size = sizeof(OWNER), .keys = enabler_keys};
#undef OWNER

#define OWNER struct option
static const struct key option_keys[] = {
    NUMBER("rank", rank, -1000, 1000, 0, "Only the options of the highest rank are drawn from."),
    NUMBER("weight", weight, 0, 1000, 1, "The chance among options of one rank; 0 turns it off."),
    LIST_OF("when", when, consideration_schema, "Conditions and preferences."),
    SPAN("cooldown_s", cooldown_s, 0, DAY_S, "0", "The wait after each use, drawn once per use."),
    OPTIONAL("enabled_by", enabled_by, enabler_schema,
             "Keeps the option shut, except after an event."),
    NAMES("tags", tags, "Labels by which styles mask or bias it."),
    {0},
};
const struct schema option_schema = {.title = "option", .size = sizeof(OWNER), .keys = option_keys};
#undef OWNER

#define OWNER struct style
static const struct key style_keys[] = {
    LIST_OF("when", when, consideration_schema,
            "The style is in force while none of these vetoes. Its budget and biases are raised to "
            "the power of their weight, so a curve from 0 to 1 fades it in."),
    NAMES("mask", mask, "Names and tags of the options that it forbids."),
    KEY("bias", bias, KEY_NUMBER, "Multiplies the weight of the options with this name or tag.",
        .shape = SHAPE_MAP, .max = 1000),
    NUMBER("budget", budget, 0, 100, 1, "Multiplies the budget."),
    {0},
};
const struct schema style_schema = {.size = sizeof(OWNER), .keys = style_keys};
#undef OWNER

#define OWNER struct option_history
static const struct field option_history_fields[] = {
    FIELD("path", path, FIELD_TEXT),
    FIELD("ran_s", ran_s, FIELD_REAL),
    FIELD("ready_s", ready_s, FIELD_REAL),
    FIELD("runs", runs, FIELD_INT),
    FIELD("cursor", cursor, FIELD_INT),
    FIELD("dealt", dealt, FIELD_BITS),
    {0},
};
const struct record option_history_record = {sizeof(OWNER), option_history_fields};
#undef OWNER

/* A style depends on where the player is, not on the place or the option being weighed. */
double style_force(const struct situation *situation, const struct style *style)
{
    struct situation plain = *situation;
    plain.place = NULL;
    plain.history = NULL;
    plain.factors = NULL;
    return consider_all(&plain, &style->when, NULL).weight;
}

/* A factor that is applied `force` times over: not at all at 0, and as it is written at 1. */
static double at_force(double factor, double force)
{
    return lesser(pow(factor, force), NO_BOUND);
}

static bool is_labelled(const struct option *option, const char *name, const char *label)
{
    return (name && text_equal(name, label)) || names_have(&option->tags, label);
}

double style_weight(const struct style *style, const struct option *option, const char *name)
{
    FOR_EACH (const struct config_value, masked, &style->mask)
        if (is_labelled(option, name, masked->text))
            return 0;
    double weight = 1;
    FOR_EACH (const struct config_value, bias, &style->bias)
        if (is_labelled(option, name, bias->entry.name))
            weight = lesser(weight * bias->number, NO_BOUND);
    return weight;
}

static void apply(const struct situation *situation, struct score *score, struct factor factor)
{
    factor_note(situation, factor);
    score->weight = lesser(score->weight * factor.weight, NO_BOUND);
    if (score->weight == 0 && !score->veto_key)
        score->veto_key = factor.key;
}

static void apply_timers(const struct situation *situation, const struct option *option,
                         const char *name, struct score *score)
{
    const char *path = option->entry.path;
    double wait_s = situation->history ? situation->history->ready_s - situation->tick->clock_s : 0;
    if (wait_s > 0) {
        const char *key = arena_format(&situation->tick->scratch, "%s.cooldown_s", path);
        apply(situation, score, (struct factor){name, key, "cooldown_s", .value = wait_s});
    }
    const struct enabler *enabler = option->enabled_by;
    if (enabler) {
        double since_s = situation->read(situation, INPUT_SINCE_EVENT, enabler->event, NULL);
        apply(situation, score,
              (struct factor){name, enabler->entry.path, "since_event_s", since_s, 0,
                              since_s <= enabler->for_s, .name = enabler->event});
    }
}

struct score option_score(const struct situation *situation, const struct option *option,
                          const char *name)
{
    struct situation own = *situation;
    own.history = table_find(situation->histories, option->entry.path);
    const char *shown = name ? name : option->entry.name;

    struct score score = consider_all(&own, &option->when, shown);
    score.rank += option->rank;
    score.weight *= option->weight;
    if (option->weight == 0)
        score.veto_key = arena_format(&own.tick->scratch, "%s.weight", option->entry.path);
    apply_timers(&own, option, shown, &score);
    FOR_EACH (const struct style, style, own.styles) {
        double weight = style_weight(style, option, name);
        double force = weight != 1 ? style_force(&own, style) : 0;
        if (force > 0)
            apply(&own, &score,
                  (struct factor){shown, style->entry.path, "style", force,
                                  .weight = at_force(weight, force)});
    }
    if (score.weight == 0 && !score.veto_key)
        score.veto_key = option->entry.path;
    return score;
}

void option_ran(const struct situation *situation, const struct option *option)
{
    if (!option->when.count && option->cooldown_s.high == 0)
        return; /* nothing will ever ask */
    struct tick *tick = situation->tick;
    double wait_s = rng_between(&tick->rng, option->cooldown_s.low, option->cooldown_s.high);
    FOR_EACH (struct list, histories, situation->group_histories) {
        struct option_history *history =
            TABLE_ENSURE(histories, struct option_history, path, option->entry.path);
        history->ran_s = tick->clock_s;
        history->ready_s = tick->clock_s + wait_s;
        history->runs++;
    }
}

void option_histories_skip(const struct list *histories, double skipped_s)
{
    FOR_EACH (struct option_history, history, histories) {
        history->ran_s -= skipped_s;
        history->ready_s -= skipped_s;
    }
}

double styles_budget(const struct situation *situation)
{
    double budget = 1;
    FOR_EACH (const struct style, style, situation->styles)
        if (style->budget != 1)
            budget =
                lesser(budget * at_force(style->budget, style_force(situation, style)), NO_BOUND);
    return budget;
}
