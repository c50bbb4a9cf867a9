#include "director/lint/chains.h"

#include "director/lint/conditions.h"
#include "director/model/run.h"

/* A chain that is longer than this is taken to be sound. */
enum { LINKS_MAX = 256 };

static bool reads_history(const struct consideration *test)
{
    return test->name && (test->input == INPUT_OUTCOME || test->input == INPUT_RUNS ||
                          test->input == INPUT_SINCE_RUN);
}

void advise_link(const void *section, const struct rules *rules, struct findings *findings)
{
    const struct consideration *test = section;
    if (!reads_history(test))
        return;
    const struct catalog_label *label = entry_find(&rules->catalog.labels, test->name);
    if (!label)
        findings_warn(findings, &test->entry, "name",
                      "\"%s\" is no encounter or response, so it reads as never having run%s",
                      test->name, findings_suggest(findings, &rules->catalog.labels, test->name));
    else if (label->once && test->input == INPUT_RUNS && test->min > 1)
        findings_warn(findings, &test->entry, "min", "is never met: \"%s\" happens once",
                      test->name);

    struct list outcomes = {.items = (void *[]){OUTCOME_WON, OUTCOME_LOST, OUTCOME_LEFT},
                            .count = 3};
    if (test->input != INPUT_OUTCOME || !test->equals)
        return;
    FOR_EACH (const char, outcome, &outcomes)
        if (text_equal(outcome, test->equals))
            return;
    const char *meant = findings->suggest(&outcomes, test->equals, findings->arena);
    if (meant[0])
        findings_warn(findings, &test->entry, "equals",
                      "is never the outcome, unless the game says so in an event%s", meant);
}

/* Whether the test fails for as long as the encounter that it names has not run. */
static bool waits_for_run(const struct consideration *test)
{
    if (!reads_history(test))
        return false;
    double unrun = test->input == INPUT_SINCE_RUN ? NEVER_S : 0;
    bool passes =
        consideration_has_bounds(test) ? unrun >= test->min && unrun <= test->max : unrun != 0;
    return passes != test->is;
}

enum reach { REACH_UNKNOWN, REACH_TRACING, REACH_POSSIBLE, REACH_NEVER };

struct tracer {
    const struct rules *rules;
    struct findings *findings;
    enum reach *reaches; /* for each label */
};

static bool can_happen(const struct tracer *tracer, int index, int links)
{
    const struct rules *rules = tracer->rules;
    const struct catalog_label *label = rules->catalog.labels.items[index];
    if (tracer->reaches[index] != REACH_UNKNOWN)
        return tracer->reaches[index] == REACH_POSSIBLE;
    if (!label->option || label->option->weight == 0 || links > LINKS_MAX)
        return true; /* a script may start one of weight 0 */
    tracer->reaches[index] = REACH_TRACING;
    bool possible = !option_is_never_open(rules, label->option, label->entry.name);
    struct list tests = option_demands(rules, label->option, tracer->findings->arena);
    FOR_EACH (const struct consideration, test, &tests) {
        int awaited = waits_for_run(test) ? entry_index(&rules->catalog.labels, test->name) : -1;
        if (awaited < 0 || !possible || can_happen(tracer, awaited, links + 1))
            continue;
        possible = false;
        findings_warn(tracer->findings, &label->entry, "when",
                      "waits for \"%s\", which %s, so it never fires", test->name,
                      tracer->reaches[awaited] == REACH_TRACING ? "in turn waits for it"
                                                                : "never happens");
    }
    tracer->reaches[index] = possible ? REACH_POSSIBLE : REACH_NEVER;
    return possible;
}

void advise_chains(const void *section, const struct rules *rules, struct findings *findings)
{
    (void)section;
    const struct list *labels = &rules->catalog.labels;
    struct tracer tracer = {rules, findings,
                            arena_take(findings->arena, labels->count * sizeof(enum reach))};
    FOR_EACH (const struct catalog_label, label, labels) {
        can_happen(&tracer, (int)label_index, 0);
        const struct entry *before = label_index ? labels->items[label_index - 1] : NULL;
        if (before && text_equal(before->name, label->entry.name))
            findings_warn(
                findings, &label->entry, NULL,
                "has the name of %s, so the two share their outcome and their count of runs",
                before->path);
    }
}
