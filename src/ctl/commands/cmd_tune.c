#include <errno.h>
#include <unistd.h>

#include "ctl/common/print.h"
#include "ctl/simulate/trial_plan.h"

enum { TARGET_LOAD, LEAD_IN_S, REST_S };
enum { FILE_NAME_SIZE = 4096 };

/* A target counts as missed by the share that it is off, of itself or of this floor. */
static const struct {
    const char *flag, *measure;
    double floor, most;
} aims[] = {
    {"peaks", "peaks_per_hour", 1, 3600},
    {"rest", "rest_share", 0.05, 1},
    {"deaths", "deaths_per_hour", 2, 3600},
};

/* Of settings that meet the targets alike, the better paced wins. */
static const double SCORE_WEIGHT = 0.02;

struct tuning {
    struct trial_plan plan;
    double targets[COUNT_OF(aims)];     /* below 0 if not given */
    const struct phase *lead_in, *rest; /* either may be NULL */
};

static json_t *write_keys(const struct tuning *tuning, const double *values)
{
    const struct rules *rules = &tuning->plan.config->rules;
    double scale = values[TARGET_LOAD] / rules->learning.target_load;
    json_t *phases = json_object();
    if (tuning->lead_in)
        json_put(phases, tuning->lead_in->entry.name,
                 json_pack("{soso}", "min_s",
                           json_rounded(lesser(tuning->lead_in->min_s.low, values[LEAD_IN_S])),
                           "max_s", json_rounded(values[LEAD_IN_S])));
    if (tuning->rest)
        json_put(phases, tuning->rest->entry.name,
                 json_pack("{soso}", "min_s", json_rounded(values[REST_S]), "max_s",
                           json_rounded(round(1.5 * values[REST_S]))));
    json_t *keys = json_pack(
        "{s{so}s{so}s{so}}", "learning", "target_load", json_rounded(values[TARGET_LOAD]), "pacing",
        "rout_load",
        json_rounded(clamp(round(rules->pacing.rout_load * scale * 100) / 100, 0.01, 100)), "arc",
        "phases", phases);
    if (!rules->learning.enabled)
        json_put_number(json_object_get(keys, "pacing"), "threat",
                        greater(0.1, round(rules->pacing.threat * sqrt(scale) * 10) / 10));
    return keys;
}

/* All parties together. */
static json_t *measure(struct tuning *tuning, struct trial trial, const double *values)
{
    struct trial_plan *plan = &tuning->plan;
    struct config *changed =
        values ? trial_config_with(plan->config, write_keys(tuning, values)) : NULL;
    if (changed)
        trial.setup.config = changed;
    struct trial_result all = {0};
    for (int party = 0; party < plan->party_count; party++) {
        struct trial_result result = trial_plan_run(plan, trial, party);
        tally_add(&all.pacing.tally, &result.pacing.tally);
        trial_result_free(&result);
    }
    all.score = tally_share(&all.pacing.tally, WINDOW_WELL_PACED);
    config_free(changed);
    json_t *measures = trial_write_result(&all);
    json_object_del(measures, "deviation");
    json_object_del(measures, "lowest");
    return measures;
}

static double merit(const double *values, void *context)
{
    struct tuning *tuning = context;
    json_t *measures = measure(tuning, trial_plan_for_search(&tuning->plan), values);
    double total = SCORE_WEIGHT * json_get_number(measures, "score");
    for (size_t i = 0; i < COUNT_OF(aims); i++) {
        double target = tuning->targets[i];
        double miss =
            (json_get_number(measures, aims[i].measure) - target) / greater(target, aims[i].floor);
        total -= target >= 0 ? miss * miss : 0;
    }
    json_decref(measures);
    return total;
}

/* The last rest of the arc, and the first phase that neither rests nor wants a fight. */
static void find_phases(struct tuning *tuning)
{
    const struct arc *arc = &tuning->plan.config->rules.arc;
    bool fought = false;
    FOR_EACH (const struct config_value, name, &arc->order) {
        const struct phase *phase = entry_find(&arc->phases, name->text);
        fought = fought || phase->wants_fight;
        if (phase->rest)
            tuning->rest = phase;
        else if (!fought && !tuning->lead_in)
            tuning->lead_in = phase;
    }
}

/* The original, as the output file must name it: by its bare name if it lies in the same folder. */
static json_t *name_original(const char *original, const char *output)
{
    char from[FILE_NAME_SIZE];
    char to[FILE_NAME_SIZE];
    if (!realpath(original, from))
        return json_text(original); /* a preset */
    size_t folder = (size_t)(strrchr(from, '/') + 1 - from);
    bool beside =
        realpath(output, to) && strncmp(from, to, folder) == 0 && !strchr(to + folder, '/');
    return json_text(beside && strchr(from + folder, '.') ? from + folder : from);
}

static bool write_config(const struct ctl *ctl, json_t *keys)
{
    const char *output = ctl->arguments[1];
    FILE *file = fopen(output, "wx");
    if (!file)
        return !ctl_fail("cannot write %s: %s", output, strerror(errno));
    json_t *config = json_pack("{so}", "extends", name_original(ctl->arguments[0], output));
    json_object_update(config, keys);
    json_dumpf(config, file, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
    json_decref(config);
    fputc('\n', file);
    return fclose(file) == 0 || !ctl_fail("cannot write %s: %s", output, strerror(errno));
}

static void show(const struct ctl *ctl, const json_t *report)
{
    static const char *const rows[] = {"target", "before", "after"};
    static const char *const columns[] = {"peaks_per_hour", "rest_share", "deaths_per_hour",
                                          "score"};
    print_line("Wrote %s. On seeds that the search did not see:", ctl->arguments[1]);
    print_line("%-8s%10s%10s%10s%10s", "", "PEAKS/H", "REST", "DEATHS/H", "SCORE");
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
    find_phases(tuning);
    const struct setting settings[] = {
        [TARGET_LOAD] = {"target_load", plan->config->rules.learning.target_load, 0.1, 1.5},
        [LEAD_IN_S] = {"lead_in_s", tuning->lead_in ? tuning->lead_in->max_s.high : 15, 2, 300},
        [REST_S] = {"rest_s",
                    tuning->rest ? (tuning->rest->min_s.low + tuning->rest->max_s.high) / 2.5 : 40,
                    5, 300},
        {0},
    };
    plan->games_due = plan->party_count *
                      (2L * plan->trial.seeds + (long)rounds * trial_plan_for_search(plan).seeds);
    double best[SETTINGS_MAX];
    search_best(settings, rounds, merit, tuning, best);

    json_t *targets = json_object();
    for (size_t i = 0; i < COUNT_OF(aims); i++)
        if (tuning->targets[i] >= 0)
            json_put_number(targets, aims[i].measure, tuning->targets[i]);
    json_t *report = json_pack("{soso}", "target", targets, "keys", write_keys(tuning, best));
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
    for (size_t i = 0; i < COUNT_OF(aims); i++) {
        tuning.targets[i] = -1;
        if (!ctl_number(ctl, aims[i].flag, 0, aims[i].most, &tuning.targets[i]))
            return EXIT_USAGE;
        aimed = aimed || tuning.targets[i] >= 0;
    }
    if (!ctl_integer(ctl, "rounds", 1, 100000, &rounds))
        return EXIT_USAGE;
    if (!aimed)
        return ctl_misuse(ctl, "give at least one of --peaks, --rest and --deaths");
    if (access(ctl->arguments[1], F_OK) == 0)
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
