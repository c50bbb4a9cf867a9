#include "director/lint/conditions.h"

enum { DEMANDS_MAX = 64 };

/* Whether a weight can be above 0, and whether it can be 0. Each is true if unknown. */
struct possible {
    bool passes, vetoes;
};

struct input_range {
    double low, high;
    bool whole;
};

/* All that an input can read. `first_run` is for the `when` of an option that has never run. */
static struct input_range input_range(const struct rules *rules, enum input input, bool first_run)
{
    const struct input_range ranges[] = {
        [READS_AMOUNT] = {0, NO_BOUND, false},
        [READS_SHARE] = {0, 1, false},
        [READS_SIGNED] = {-1, 1, false},
        [READS_ANY] = {-NO_BOUND, NO_BOUND, false},
        [READS_FLAG] = {0, 1, true},
        [READS_PLACE_FLAG] = {0, !first_run, true},
        [READS_HEADS] = {1, NO_BOUND, true},
        [READS_LEVEL] = {0, rules->catalog.notoriety_levels, true},
        [READS_RUNS] = {0, first_run ? 0 : NO_BOUND, true},
        [READS_SINCE_RUN] = {first_run ? NEVER_S : 0, NO_BOUND, false},
    };
    return ranges[input_scale(input)];
}

static bool reads_within(struct input_range range, double min, double max)
{
    double low = greater(range.low, min);
    return (range.whole ? ceil(low) : low) <= lesser(range.high, max);
}

static struct possible possible_of_curve(const struct list *curve, struct input_range range)
{
    double first = curve_weight(curve, range.low);
    double last = curve_weight(curve, range.high);
    struct possible possible = {first > 0 || last > 0, first == 0 || last == 0};
    FOR_EACH (const struct config_value, point, curve) {
        if (point->span.low < range.low || point->span.low > range.high)
            continue;
        possible.passes |= point->span.high > 0;
        possible.vetoes |= point->span.high == 0;
    }
    return possible;
}

static struct possible possible_of_input(const struct consideration *test, struct input_range range)
{
    if (test->curve.count)
        return possible_of_curve(&test->curve, range);
    FOR_EACH (const struct band, band, &test->ranges)
        if (band->weight > 0 && reads_within(range, band->min, band->max))
            return (struct possible){true, true};
    if (test->ranges.count)
        return (struct possible){false, true};
    if (consideration_has_bounds(test))
        return (struct possible){reads_within(range, test->min, test->max),
                                 test->min > range.low || test->max < range.high};
    return (struct possible){range.low != 0 || range.high != 0, reads_within(range, 0, 0)};
}

static bool reads_another(const struct consideration *test)
{
    return test->name && (test->input == INPUT_RUNS || test->input == INPUT_SINCE_RUN);
}

/* `first_run` is for an option that has yet to run, for which no place is weighed. */
static struct possible possible_of(const struct rules *rules,
                                   const struct consideration *consideration, bool first_run);

static struct possible possible_of_all(const struct rules *rules, const struct list *parts,
                                       bool first_run)
{
    struct possible all = {true, false};
    FOR_EACH (const struct consideration, part, parts) {
        struct possible possible = possible_of(rules, part, first_run);
        all = (struct possible){all.passes && possible.passes, all.vetoes || possible.vetoes};
    }
    return all;
}

static struct possible possible_of_parts(const struct rules *rules,
                                         const struct consideration *whole, bool first_run)
{
    if (whole->use)
        return possible_of(rules, entry_find(&rules->considerations, whole->use), first_run);
    if (whole->all.count)
        return possible_of_all(rules, &whole->all, first_run);
    struct possible any = {false, true};
    FOR_EACH (const struct consideration, part, &whole->any) {
        struct possible possible = possible_of(rules, part, first_run);
        any = (struct possible){any.passes || possible.passes, any.vetoes && possible.vetoes};
    }
    return any;
}

static struct possible possible_of(const struct rules *rules,
                                   const struct consideration *consideration, bool first_run)
{
    struct possible test =
        consideration->input == INPUT_NONE
            ? possible_of_parts(rules, consideration, first_run)
            : possible_of_input(consideration,
                                input_range(rules, consideration->input,
                                            first_run && !reads_another(consideration)));
    bool holds = consideration->is ? test.passes : test.vetoes;
    bool fails = consideration->is ? test.vetoes : test.passes;
    return (struct possible){
        (holds && consideration->weight > 0) || (fails && consideration->otherwise > 0),
        (holds && consideration->weight == 0) || (fails && consideration->otherwise == 0)};
}

/* The plain tests that must all hold, or else a list of considerations vetoes. */
struct demands {
    const struct consideration *tests[DEMANDS_MAX];
    const struct consideration *stated[DEMANDS_MAX]; /* the member of the list that leads to each */
    size_t count;
};

static void gather_demands(const struct rules *rules, const struct consideration *test,
                           const struct consideration *stated, struct demands *demands)
{
    if (test->otherwise > 0 || test->ranges.count || test->curve.count ||
        demands->count == DEMANDS_MAX)
        return;
    if (test->input != INPUT_NONE) {
        demands->tests[demands->count] = test;
        demands->stated[demands->count++] = stated;
    } else if (test->is && test->use) {
        gather_demands(rules, entry_find(&rules->considerations, test->use), stated, demands);
    } else if (test->is) {
        FOR_EACH (const struct consideration, part, &test->all)
            gather_demands(rules, part, stated, demands);
    }
}

struct list option_demands(const struct rules *rules, const struct option *option,
                           struct arena *arena)
{
    struct demands demands = {.count = 0};
    struct list tests = {0};
    FOR_EACH (const struct consideration, stated, &option->when)
        gather_demands(rules, stated, stated, &demands);
    for (size_t i = 0; i < demands.count; i++)
        list_push_in(arena, &tests, (void *)demands.tests[i]);
    return tests;
}

static bool same_text(const char *a, const char *b)
{
    return a && b ? text_equal(a, b) : a == b;
}

static bool exclude_each_other(const struct consideration *a, const struct consideration *b)
{
    bool bounded = consideration_has_bounds(a);
    if (a->input != b->input || bounded != consideration_has_bounds(b))
        return false;
    if (!same_text(a->name, b->name))
        return a->input == INPUT_PHASE && a->is && b->is && !bounded;
    if (!same_text(a->equals, b->equals))
        return a->equals && b->equals && a->is && b->is && !bounded;
    if (a->is && b->is)
        return a->min > b->max || b->min > a->max;
    const struct consideration *wanted = a->is ? a : b;
    const struct consideration *barred = a->is ? b : a;
    return wanted->is && barred->min <= wanted->min && barred->max >= wanted->max;
}

/* Two members of the list that cannot both hold; NULLs if there are none. */
struct clash {
    const struct consideration *first, *second;
};

static struct clash find_clash(const struct rules *rules, const struct list *when)
{
    struct demands demands = {.count = 0};
    FOR_EACH (const struct consideration, stated, when)
        gather_demands(rules, stated, stated, &demands);
    for (size_t j = 0; j < demands.count; j++)
        for (size_t i = 0; i < j; i++)
            if (exclude_each_other(demands.tests[i], demands.tests[j]))
                return (struct clash){demands.stated[i], demands.stated[j]};
    return (struct clash){0};
}

static bool is_always_in_force(const struct rules *rules, const struct style *style)
{
    return !possible_of_all(rules, &style->when, false).vetoes;
}

bool option_is_never_open(const struct rules *rules, const struct option *option, const char *name)
{
    FOR_EACH (const struct style, style, &rules->styles)
        if (style_weight(style, option, name) == 0 && is_always_in_force(rules, style))
            return true;
    return option->weight == 0 || !possible_of_all(rules, &option->when, true).passes ||
           find_clash(rules, &option->when).first;
}

bool option_is_always_open(const struct rules *rules, const struct option *option, const char *name)
{
    if (option->weight == 0 || option->cooldown_s.high > 0 || option->enabled_by ||
        possible_of_all(rules, &option->when, false).vetoes)
        return false;
    FOR_EACH (const struct style, style, &rules->styles)
        if (style_weight(style, option, name) == 0)
            return false;
    return true;
}

static double top_rank(const struct rules *rules, const struct consideration *consideration)
{
    double rank = 0;
    FOR_EACH (const struct band, band, &consideration->ranges)
        rank = greater(rank, band->rank);
    FOR_EACH (const struct consideration, part, &consideration->any)
        rank = greater(rank, top_rank(rules, part));
    FOR_EACH (const struct consideration, part, &consideration->all)
        rank += top_rank(rules, part);
    if (consideration->use)
        rank = top_rank(rules, entry_find(&rules->considerations, consideration->use));
    return rank + greater(0, consideration->rank);
}

double option_top_rank(const struct rules *rules, const struct option *option)
{
    double rank = option->rank;
    FOR_EACH (const struct consideration, consideration, &option->when)
        rank += top_rank(rules, consideration);
    return rank;
}

/* Returns whether the bounds can never be met. Inverted ones have had their warning. */
static bool advise_bounds(const struct entry *entry, double min, double max, enum input input,
                          const struct rules *rules, struct findings *findings)
{
    struct input_range range = input_range(rules, input, false);
    if (min > max || reads_within(range, min, max))
        return min > max;
    const char *key = max < range.low ? "max" : "min";
    const char *kind = range.whole ? "whole numbers " : "";
    if (range.high < NO_BOUND)
        findings_warn(findings, entry, key, "is never met: %s reads %sfrom %g to %g",
                      input_words[input], kind, range.low, range.high);
    else
        findings_warn(findings, entry, key, "is never met: %s reads %sfrom %g up",
                      input_words[input], kind, range.low);
    return true;
}

static void advise_clash(const struct list *when, const struct rules *rules,
                         struct findings *findings)
{
    struct clash clash = find_clash(rules, when);
    if (clash.first != clash.second)
        findings_warn(findings, &clash.second->entry, NULL, "never holds together with %s",
                      clash.first->entry.path);
}

void advise_consideration(const void *section, const struct rules *rules, struct findings *findings)
{
    const struct consideration *test = section;
    advise_clash(&test->all, rules, findings);
    if (test->weight == 0 && test->otherwise == 0) {
        findings_warn(findings, &test->entry, "weight",
                      "is 0, and so is otherwise, so this never holds; to veto when it does, write "
                      "\"is\": false");
        return;
    }
    if (test->input == INPUT_NONE)
        return;
    bool told = advise_bounds(&test->entry, test->min, test->max, test->input, rules, findings);
    FOR_EACH (const struct band, band, &test->ranges)
        told |= advise_bounds(&band->entry, band->min, band->max, test->input, rules, findings);
    if (!told && !possible_of(rules, test, false).passes)
        findings_warn(findings, &test->entry, NULL, "never holds, whatever %s reads",
                      input_words[test->input]);
}

void advise_option(const void *section, const struct rules *rules, struct findings *findings)
{
    const struct option *option = section;
    advise_clash(&option->when, rules, findings);
    FOR_EACH (const struct consideration, test, &option->when)
        if (possible_of(rules, test, false).passes && !possible_of(rules, test, true).passes)
            findings_warn(findings, &test->entry, NULL,
                          "never holds here: it needs this option to have run before, or a place, "
                          "which only prefer weighs");
}

static void advise_label(const struct style *style, const struct entry *entry, const char *label,
                         bool forbids, const struct rules *rules, struct findings *findings)
{
    struct list labels = {0};
    FOR_EACH (const struct option, option, &rules->options) {
        if (text_equal(option->entry.name, label) || names_have(&option->tags, label)) {
            if (forbids && is_always_in_force(rules, style))
                findings_warn(findings, entry, NULL,
                              "the style is always in force, so \"%s\" never fires", label);
            return;
        }
    }
    FOR_EACH (const struct option, option, &rules->options)
        findings_list_labels(findings, &labels, &option->entry, &option->tags);
    findings_warn(findings, entry, NULL, "nothing has the name or tag \"%s\"%s", label,
                  findings->suggest(&labels, label, findings->arena));
}

void advise_style(const void *section, const struct rules *rules, struct findings *findings)
{
    const struct style *style = section;
    advise_clash(&style->when, rules, findings);
    FOR_EACH (const struct config_value, masked, &style->mask)
        advise_label(style, &masked->entry, masked->text, true, rules, findings);
    FOR_EACH (const struct config_value, bias, &style->bias)
        advise_label(style, &bias->entry, bias->entry.name, bias->number == 0, rules, findings);
    if (style->budget == 0 && is_always_in_force(rules, style))
        findings_warn(findings, &style->entry, "budget",
                      "is 0, and the style is always in force, so no fight is ever sent");
}
