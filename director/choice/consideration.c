#include "director/choice/consideration.h"

enum { FACTORS_MAX = 24 };

static const struct score neutral = {.weight = 1};

static void check_band(const void *section, const struct rules *rules, struct findings *findings)
{
    (void)rules;
    const struct band *band = section;
    if (band->min > band->max && findings_trust(findings, &band->entry, "max"))
        findings_warn(findings, &band->entry, "min", "is above max, so this range never matches");
}

#define BOUND(key, member, none, text) \
    KEY(key, member, KEY_NUMBER, text, .min = -NO_BOUND, .max = NO_BOUND, .fallback = #none, \
        .open_ended = true)

#define OWNER struct band
static const struct key band_keys[] = {
    BOUND("min", min, -1e12, "The lowest input in this range."),
    BOUND("max", max, 1e12, "The highest input in this range."),
    NUMBER("rank", rank, -1000, 1000, 0, "Added to the option's rank."),
    NUMBER("weight", weight, 0, 1000, 1, "Multiplies the option's weight; 0 vetoes."),
    {0},
};
static const struct schema band_schema = {
    .size = sizeof(OWNER), .keys = band_keys, .check = check_band};
#undef OWNER

bool consideration_has_bounds(const struct consideration *consideration)
{
    return consideration->min > -NO_BOUND || consideration->max < NO_BOUND;
}

void curve_check(const struct list *curve, struct findings *findings)
{
    double last_input = -NO_BOUND;
    FOR_EACH (const struct config_value, point, curve) {
        if (!findings_trust(findings, &point->entry, NULL))
            continue;
        if (point->span.low <= last_input || point->span.high < 0)
            findings_error(findings, &point->entry, NULL,
                           "a curve's inputs must rise, and its weights be 0 or more");
        last_input = point->span.low;
    }
}

static void check_weight_function(const struct consideration *consideration,
                                  struct findings *findings)
{
    const struct entry *entry = &consideration->entry;
    int functions = consideration_has_bounds(consideration) + (consideration->ranges.count > 0) +
                    (consideration->curve.count > 0);
    if (functions > 1)
        findings_error(findings, entry, NULL, "takes just one of min and max, ranges, and curve");
    if (consideration->min > consideration->max && findings_trust(findings, entry, "max"))
        findings_warn(findings, entry, "min", "is above max, so this never holds");
    curve_check(&consideration->curve, findings);
}

static void check_shadowed_bands(const struct list *bands, struct findings *findings)
{
    FOR_EACH (const struct band, band, bands) {
        for (size_t i = 0; i < band_index && band->min <= band->max; i++) {
            const struct band *earlier = bands->items[i];
            if (earlier->min > band->min || earlier->max < band->max ||
                !findings_trust(findings, &earlier->entry, NULL))
                continue;
            findings_warn(findings, &band->entry, NULL, "is shadowed by %s, so never matches",
                          earlier->entry.path);
            break;
        }
    }
}

static void check_consideration(const void *section, const struct rules *rules,
                                struct findings *findings)
{
    (void)rules;
    const struct consideration *consideration = section;
    const struct entry *entry = &consideration->entry;
    int sources = (consideration->input != INPUT_NONE) + (consideration->use != NULL) +
                  (consideration->any.count > 0) + (consideration->all.count > 0);
    if (sources != 1)
        findings_error(findings, entry, NULL, "needs just one of input, use, any and all");
    if (!consideration->name && input_needs_name(consideration->input))
        findings_error(findings, entry, NULL, "the input %s needs a name",
                       input_words[consideration->input]);
    check_weight_function(consideration, findings);
    check_shadowed_bands(&consideration->ranges, findings);
}

#define OWNER struct consideration
static const struct key consideration_keys[] = {
    KEY("input", input, KEY_WORD, "What to read.", .words = input_words, .fallback = "\"none\""),
    NAME("name", name,
         "Which resource, region, tag, value, event, phase, track or encounter the input reads."),
    NAME("equals", equals,
         "For an input that is a text, such as value, owner or outcome: read 1 if it is this text, "
         "and "
         "otherwise 0."),
    KEY("use", use, KEY_NAME, "In place of an input: a named consideration.",
        .refers = "considerations"),
    LIST_OF("any", any, consideration_schema,
            "In place of an input: the first of these that holds."),
    LIST_OF("all", all, consideration_schema, "In place of an input: all of these together."),
    BOUND("min", min, -1e12,
          "Holds when the input is at least this. With no bounds it holds when not 0."),
    BOUND("max", max, 1e12, "Holds when the input is at most this."),
    FLAG("is", is, true, "False makes it hold exactly when the test fails."),
    LIST_OF(
        "ranges", ranges, band_schema,
        "Holds if the input is in one of these ranges; the first match gives the rank and weight."),
    KEY("curve", curve, KEY_PAIR,
        "Points [input, weight], joined by lines and level past the ends.", .shape = SHAPE_LIST,
        .min = -NO_BOUND, .max = NO_BOUND),
    NUMBER("rank", rank, -1000, 1000, 0, "Added to the option's rank when this holds."),
    NUMBER("weight", weight, 0, 1000, 1, "Multiplies the option's weight when this holds."),
    NUMBER("otherwise", otherwise, 0, 1000, 0,
           "Multiplies the weight when this does not hold; 0 vetoes."),
    {0},
};
const struct schema consideration_schema = {.title = "consideration",
                                            .size = sizeof(OWNER),
                                            .keys = consideration_keys,
                                            .text_means = "use",
                                            .check = check_consideration};
const struct schema measure_schema = {.title = "consideration",
                                      .size = sizeof(OWNER),
                                      .keys = consideration_keys,
                                      .word_means = "input",
                                      .text_means = "use",
                                      .check = check_consideration};
#undef OWNER

double curve_weight(const struct list *curve, double input)
{
    const struct config_value *before = curve->items[0];
    if (input <= before->span.low)
        return before->span.high;
    FOR_EACH (const struct config_value, point, curve) {
        if (input <= point->span.low) {
            double share = (input - before->span.low) / (point->span.low - before->span.low);
            return before->span.high + share * (point->span.high - before->span.high);
        }
        before = point;
    }
    return before->span.high;
}

static struct score weigh_input(const struct consideration *consideration, double input)
{
    if (consideration->curve.count)
        return (struct score){.weight = curve_weight(&consideration->curve, input)};
    FOR_EACH (const struct band, band, &consideration->ranges)
        if (input >= band->min && input <= band->max)
            return (struct score){.rank = band->rank, .weight = band->weight};
    if (consideration->ranges.count)
        return (struct score){0};
    if (consideration_has_bounds(consideration))
        return (struct score){.weight = input >= consideration->min && input <= consideration->max};
    return (struct score){.weight = input != 0};
}

static struct score consider(const struct situation *situation,
                             const struct consideration *consideration, const char *option);

/* The score of what a consideration is built from. */
static struct score weigh_parts(const struct situation *situation,
                                const struct consideration *consideration, const char *option)
{
    const struct list *named = situation->considerations;
    if (consideration->use)
        return consider(situation, entry_find(named, consideration->use), option);
    if (consideration->all.count)
        return consider_all(situation, &consideration->all, option);
    FOR_EACH (const struct consideration, part, &consideration->any) {
        struct score score = consider(situation, part, option);
        if (score.weight > 0)
            return score;
    }
    return (struct score){0};
}

static struct score consider(const struct situation *situation,
                             const struct consideration *consideration, const char *option)
{
    double value;
    struct score inner;
    if (consideration->input == INPUT_NONE) {
        inner = weigh_parts(situation, consideration, option);
        value = inner.weight;
    } else {
        value = situation->read(situation, consideration->input, consideration->name,
                                consideration->equals);
        inner = weigh_input(consideration, value);
    }
    if (!consideration->is)
        inner = (struct score){.weight = inner.weight == 0};

    struct score score = {.weight = consideration->otherwise};
    if (inner.weight > 0)
        score = (struct score){.rank = inner.rank + consideration->rank,
                               .weight = inner.weight * consideration->weight};
    if (score.weight == 0)
        score.veto_key = consideration->entry.path;
    const char *input = consideration->use ? consideration->use : input_words[consideration->input];
    factor_note(situation,
                (struct factor){option, consideration->entry.path, input, value, score.rank,
                                score.weight, consideration->name, consideration->equals});
    return score;
}

struct score consider_all(const struct situation *situation, const struct list *considerations,
                          const char *option)
{
    struct score total = neutral;
    FOR_EACH (const struct consideration, consideration, considerations) {
        struct score score = consider(situation, consideration, option);
        total.rank += score.rank;
        total.weight = lesser(total.weight * score.weight, NO_BOUND);
        if (!total.veto_key)
            total.veto_key = score.veto_key;
    }
    return total;
}

/* `held` is whether the consideration should hold, after the negations that enclose it. */
static bool asks_for_tag(const struct consideration *consideration, const struct list *named,
                         const char *tag, bool held)
{
    held = held == consideration->is;
    if (consideration->use)
        return asks_for_tag(entry_find(named, consideration->use), named, tag, held);
    FOR_EACH (const struct consideration, part,
              consideration->any.count ? &consideration->any : &consideration->all)
        if (asks_for_tag(part, named, tag, held))
            return true;
    if (consideration->input != INPUT_TAG || !text_equal(consideration->name, tag))
        return false;
    double gain = weigh_input(consideration, 1).weight - weigh_input(consideration, 0).weight;
    return held ? gain > 0 : gain < 0;
}

bool considerations_ask_for_tag(const struct list *considerations, const struct list *named,
                                const char *tag)
{
    FOR_EACH (const struct consideration, consideration, considerations) {
        bool favours = consideration->weight > consideration->otherwise || consideration->rank > 0;
        if (asks_for_tag(consideration, named, tag, favours))
            return true;
    }
    return false;
}

double consideration_measure(const struct situation *situation,
                             const struct consideration *consideration)
{
    bool is_plain = consideration->is && !consideration_has_bounds(consideration) &&
                    !consideration->ranges.count && !consideration->curve.count;
    if (is_plain && consideration->use)
        return consideration_measure(situation,
                                     entry_find(situation->considerations, consideration->use));
    if (is_plain && consideration->input != INPUT_NONE)
        return situation->read(situation, consideration->input, consideration->name,
                               consideration->equals);
    return consider(situation, consideration, NULL).weight;
}

void factor_note(const struct situation *situation, struct factor factor)
{
    if (!situation->factors || situation->factors->count >= FACTORS_MAX)
        return;
    FOR_EACH (const struct factor, noted, situation->factors)
        if (noted->key == factor.key && noted->option == factor.option)
            return;
    struct arena *scratch = &situation->tick->scratch;
    struct factor *copy = arena_take(scratch, sizeof *copy);
    *copy = factor;
    list_push_in(scratch, situation->factors, copy);
}
