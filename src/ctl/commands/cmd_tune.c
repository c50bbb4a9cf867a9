#include <errno.h>

#include "ctl/common/print.h"
#include "ctl/simulate/knobs.h"
#include "ctl/simulate/trial_plan.h"
#include "platform/file.h"
#include "platform/folder.h"

enum { PEAKS, REST, DEATHS, FIDELITY, AIM_COUNT };

/* A target counts as missed by the share that it is off, of itself or of this floor. */
static const struct {
    const char *flag, *measure;
    double floor, most;
} aims[] = {
    [PEAKS] = {"peaks", "peaks_per_hour", 1, 3600},
    [REST] = {"rest", "rest_share", 0.05, 1},
    [DEATHS] = {"deaths", "deaths_per_hour", 2, 3600},
    [FIDELITY] = {"fidelity", "fidelity", 1, 1},
};

/* Of settings that meet the targets alike, the better paced wins, and the less changed. */
static const double SCORE_WEIGHT = 0.02;
static const double CHANGE_WEIGHT = 0.01;

struct tuning {
    struct trial_plan plan;
    double targets[AIM_COUNT]; /* below 0 if not given */
    struct knobs knobs;
};

/* All parties together. `factors` is NULL for the config as it is. */
static json_t *measure(struct tuning *tuning, struct trial trial, const double *factors)
{
    struct trial_plan *plan = &tuning->plan;
    struct config *changed =
        factors ? trial_config_with(plan->config, knobs_keys(&tuning->knobs, factors)) : NULL;
    if (changed)
        trial.setup.config = changed;
    struct trial_result all = {0};
    for (int party = 0; party < plan->party_count; party++) {
        struct trial_result result = trial_plan_run(plan, trial, party);
        trial_result_merge(&all, &result);
    }
    config_free(changed);
    json_t *measures = trial_write_result(&all);
    json_object_del(measures, "deviation");
    json_object_del(measures, "lowest");
    trial_result_free(&all);
    return measures;
}

static double cost_of_miss(size_t aim, double target, double reached)
{
    double miss = (reached - target) / greater(target, aims[aim].floor);
    if (target < 0)
        return 0;
    return aim == FIDELITY ? greater(0, -miss) : miss * miss;
}

static double merit(const double *factors, void *context)
{
    struct tuning *tuning = context;
    json_t *measures = measure(tuning, trial_plan_for_search(&tuning->plan), factors);
    double total = SCORE_WEIGHT * json_get_number(measures, "score");
    for (size_t i = 0; i < AIM_COUNT; i++)
        total -= cost_of_miss(i, tuning->targets[i], json_get_number(measures, aims[i].measure));
    for (size_t i = 0; i < tuning->knobs.count; i++)
        total -= CHANGE_WEIGHT * fabs(log(factors[i]));
    json_decref(measures);
    return total;
}

/* Only what a target bears on may change. Fidelity is never won by moving the story's heights. */
static struct knobs choose_knobs(const struct tuning *tuning)
{
    const double *targets = tuning->targets;
    const bool allowed[KNOB_KINDS] = {
        [KNOB_QUIET] = targets[PEAKS] >= 0 || targets[REST] >= 0,
        [KNOB_GUESS] = targets[FIDELITY] >= 0,
        [KNOB_MARGIN] = targets[DEATHS] >= 0 || targets[FIDELITY] >= 0,
        [KNOB_HEIGHT] = targets[DEATHS] >= 0 && targets[FIDELITY] < 0,
    };
    return knobs_choose(tuning->plan.config, allowed);
}

/* The search moves several knobs at once, so some come along without having helped. */
static void undo_idle_turns(struct tuning *tuning, double *best)
{
    double best_merit = merit(best, tuning);
    for (size_t i = 0; i < tuning->knobs.count; i++) {
        double turned = best[i];
        best[i] = 1;
        double without = merit(best, tuning);
        best[i] = without < best_merit ? turned : 1;
        best_merit = greater(best_merit, without);
    }
}

/* The original, as the output file must name it: by its bare name if it lies in the same folder. */
static json_t *name_original(const char *original, const char *output)
{
    char from[FOLDER_PATH_SIZE];
    char to[FOLDER_PATH_SIZE];
    if (!folder_resolve(original, from))
        return json_text(original); /* a preset */
    size_t folder = (size_t)path_folder_length(from);
    bool beside =
        folder_resolve(output, to) && strncmp(from, to, folder) == 0 && !strchr(to + folder, '/');
    return json_text(beside && strchr(from + folder, '.') ? from + folder : from);
}

static bool write_config(const struct ctl *ctl, json_t *keys)
{
    const char *output = ctl->arguments[1];
    FILE *file = file_create(output);
    if (!file)
        return !ctl_fail("cannot write %s: %s", output, strerror(errno));
    json_t *config = json_pack("{so}", "extends", name_original(ctl->arguments[0], output));
    json_object_update(config, keys);
    json_dumpf(config, file, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
    json_decref(config);
    fputc('\n', file);
    return fclose(file) == 0 || !ctl_fail("cannot write %s: %s", output, strerror(errno));
}

static void show_change(const json_t *change)
{
    const size_t flags = JSON_ENCODE_ANY | JSON_REAL_PRECISION(6);
    const json_t *old = json_object_get(change, "from");
    char *from = json_dumps(old, flags);
    char *to = json_dumps(json_object_get(change, "to"), flags);
    print_line("  %s: from %s to %s", json_get_text(change, "key"),
               json_is_null(old) ? "the default" : from, to);
    free(from);
    free(to);
}

static void show(const struct ctl *ctl, const json_t *report)
{
    static const char *const rows[] = {"target", "before", "after"};
    static const char *const columns[] = {"peaks_per_hour", "rest_share", "deaths_per_hour",
                                          "fidelity", "score"};
    const json_t *changes = json_object_get(report, "changes");
    print_line("Wrote %s, which changes %s", ctl->arguments[1],
               json_array_size(changes) ? "these keys:"
                                        : "no key: the search found nothing better.");
    for (size_t i = 0; i < json_array_size(changes); i++)
        show_change(json_array_get(changes, i));
    print_line("On seeds that the search did not see:");
    print_line("%-8s%10s%10s%10s%10s%10s", "", "PEAKS/H", "REST", "DEATHS/H", "FIDELITY", "SCORE");
    for (size_t row = 0; row < COUNT_OF(rows); row++) {
        printf("%-8s", rows[row]);
        for (size_t column = 0; column < COUNT_OF(columns); column++) {
            const json_t *value =
                json_object_get(json_object_get(report, rows[row]), columns[column]);
            if (value)
                printf("%10.2f", json_number_value(value));
            else
                printf("%10s", "-");
        }
        putchar('\n');
    }
}

static int tune(struct tuning *tuning, const struct ctl *ctl, int rounds)
{
    struct trial_plan *plan = &tuning->plan;
    tuning->knobs = choose_knobs(tuning);
    long trials = rounds + 1 + (long)tuning->knobs.count;
    plan->games_due =
        plan->party_count * (2L * plan->trial.seeds + trials * trial_plan_for_search(plan).seeds);
    double best[SETTINGS_MAX];
    search_best(tuning->knobs.settings, rounds, merit, tuning, best);
    undo_idle_turns(tuning, best);

    json_t *targets = json_object();
    for (size_t i = 0; i < AIM_COUNT; i++)
        if (tuning->targets[i] >= 0)
            json_put_number(targets, aims[i].measure, tuning->targets[i]);
    json_t *report =
        json_pack("{sososo}", "target", targets, "keys", knobs_keys(&tuning->knobs, best),
                  "changes", knobs_changes(&tuning->knobs, best));
    json_put(report, "before", measure(tuning, plan->trial, NULL));
    json_put(report, "after", measure(tuning, plan->trial, best));
    trial_progress_clear();
    if (write_config(ctl, json_object_get(report, "keys")))
        return print_answer(ctl, report, show);
    json_decref(report);
    return EXIT_FAILURE;
}

static int run(struct ctl *ctl)
{
    struct tuning tuning = {0};
    int rounds = 30;
    bool aimed = false;
    for (size_t i = 0; i < AIM_COUNT; i++) {
        tuning.targets[i] = -1;
        if (!ctl_number(ctl, aims[i].flag, 0, aims[i].most, &tuning.targets[i]))
            return EXIT_USAGE;
        aimed = aimed || tuning.targets[i] >= 0;
    }
    if (!ctl_integer(ctl, "rounds", 1, 100000, &rounds))
        return EXIT_USAGE;
    if (!aimed)
        return ctl_misuse(ctl, "give at least one of --peaks, --rest, --deaths and --fidelity");
    if (file_exists(ctl->arguments[1]))
        return ctl_fail("%s exists already; name a new file", ctl->arguments[1]);
    int status = trial_plan_open(&tuning.plan, ctl);
    if (!status)
        status = tune(&tuning, ctl, rounds);
    trial_plan_close(&tuning.plan);
    return status;
}

static const struct flag flags[] = {
    {"peaks", "N", "the peaks wanted in an hour"},
    {"rest", "SHARE", "the share of the time wanted at rest, from 0 to 1"},
    {"deaths", "N", "the deaths wanted in an hour"},
    {"fidelity", "SHARE", "the least fidelity to the story that is wanted, from 0 to 1"},
    {"rounds", "N", "the settings that the search tries (default: 30)"},
    TRIAL_FLAGS,
    {0},
};

const struct ctl_command tune_command = {
    "tune",
    "CONFIG OUTPUT",
    2,
    2,
    "Search the pacing keys for targets, and write a config that extends the original",
    flags,
    run};
