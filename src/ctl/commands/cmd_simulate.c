#include "ctl/common/print.h"
#include "ctl/simulate/trial_plan.h"
#include "ctl/simulate/trial_show.h"
#include "sim/fight_list.h"

static json_t *write_shares(const struct config *config, const struct trial_result *result)
{
    double all = 0;
    for (int i = 0; i < SPAWNERS_MAX; i++)
        all += result->threat[i];
    json_t *shares = json_array();
    FOR_EACH (const struct spawner_setup, setup, &config->rules.spawners)
        json_array_append_new(
            shares, json_pack("{ssso}", "spawner", setup->entry.name, "share",
                              json_rounded(all > 0 ? result->threat[setup_index] / all : 0)));
    return shares;
}

/* One director's results for each party, and the worst of their scores. */
static json_t *measure(struct trial_plan *plan, struct trial trial)
{
    json_t *rows = json_array();
    double worst = 1;
    double worst_fidelity = 1;
    for (int party = 0; party < plan->party_count; party++) {
        struct trial_result result = trial_plan_run(plan, trial, party);
        json_t *row = json_pack("{so}", "party", json_text(plan->parties[party].name));
        json_object_update_new(row, trial_write_result(&result));
        if (!trial.baseline)
            json_put(row, "spawners", write_shares(plan->config, &result));
        json_t *encounters = json_object();
        json_t *archetypes = json_object();
        fight_list_count(result.fights, encounters, archetypes);
        json_put(row, "encounters", encounters);
        json_put(row, "archetypes", archetypes);
        if (plan->lists_fights)
            json_object_set(row, "fights", result.fights);
        json_array_append_new(rows, row);
        worst = lesser(worst, result.score);
        worst_fidelity = lesser(worst_fidelity, fidelity_share(&result.fidelity));
        trial_result_free(&result);
    }
    return json_pack("{sososo}", "worst", json_rounded(worst), "worst_fidelity",
                     json_rounded(worst_fidelity), "results", rows);
}

struct contest {
    struct trial_plan *plan;
    struct trial trial;
};

/* The worst score decides. The mean only parts settings whose worst is the same, as at 0. */
static double worst_case(const double *values, void *context)
{
    struct contest *contest = context;
    double worst = 1;
    double sum = 0;
    contest->trial.settings = values;
    for (int party = 0; party < contest->plan->party_count; party++) {
        struct trial_result result = trial_plan_run(contest->plan, contest->trial, party);
        double score = result.score;
        trial_result_free(&result);
        worst = lesser(worst, score);
        sum += score;
    }
    return worst + 0.01 * sum / contest->plan->party_count;
}

static json_t *measure_baseline(struct trial_plan *plan, const struct baseline *baseline,
                                int rounds)
{
    double best[SETTINGS_MAX];
    struct contest contest = {plan, trial_plan_for_search(plan)};
    contest.trial.baseline = baseline;
    search_best(baseline->settings, rounds, worst_case, &contest, best);

    struct trial trial = plan->trial;
    trial.baseline = baseline;
    trial.settings = best;
    json_t *settings = json_object();
    for (size_t i = 0; baseline->settings[i].name; i++)
        json_put_number(settings, baseline->settings[i].name, best[i]);
    json_t *report = json_pack("{ssso}", "name", baseline->name, "settings", settings);
    json_object_update_new(report, measure(plan, trial));
    return report;
}

static json_t *simulate(struct trial_plan *plan, bool compare, int rounds)
{
    const struct trial *trial = &plan->trial;
    long games = trial->seeds;
    for (const struct baseline *baseline = baselines; compare && baseline->name; baseline++)
        games += trial->seeds + (long)rounds * trial_plan_for_search(plan).seeds;
    plan->games_due = games * plan->party_count;

    json_t *report =
        json_pack("{sosisoso}", "config", json_text(plan->config->name), "seeds", trial->seeds,
                  "minutes", json_rounded(trial->minutes), "fps", json_rounded(trial->fps));
    json_t *names = json_array();
    FOR_EACH (const char, name, &plan->params->games)
        json_array_append_new(names, json_text(name));
    json_put(report, "games", names);
    json_put_number(report, "difficulty", trial->setup.difficulty);
    json_object_update_new(report, measure(plan, *trial));
    if (!compare)
        return report;
    json_t *rivals = json_array();
    for (const struct baseline *baseline = baselines; baseline->name; baseline++)
        json_array_append_new(rivals, measure_baseline(plan, baseline, rounds));
    json_put(report, "baselines", rivals);
    return report;
}

static int run(struct ctl *ctl)
{
    double least = 0;
    int rounds = 60;
    if (!ctl_number(ctl, "min-score", 0, 1, &least) ||
        !ctl_integer(ctl, "rounds", 1, 100000, &rounds))
        return EXIT_USAGE;
    struct trial_plan plan;
    int status = trial_plan_open(&plan, ctl);
    plan.lists_fights = ctl_flag(ctl, "fights") != NULL;
    json_t *report = status ? NULL : simulate(&plan, ctl_flag(ctl, "baselines") != NULL, rounds);
    trial_plan_close(&plan);
    if (status)
        return status;
    double worst = json_get_number(report, "worst");
    print_answer(ctl, report, trial_show);
    return worst < least ? ctl_fail("the worst score, %g, is below %g", worst, least)
                         : EXIT_SUCCESS;
}

static const struct flag flags[] = {
    TRIAL_FLAGS,
    {"fights", NULL, "also list every fight, and who was sent to it"},
    {"min-score", "SCORE", "exit with 1 if any party scores less"},
    {"baselines", NULL,
     "also play four other directors, each at the best settings that a search finds"},
    {"rounds", "N", "the settings that each search tries (default: 60)"},
    {0},
};

const struct ctl_command simulate_command = {
    "simulate",
    "[CONFIG]",
    0,
    1,
    "Score a config's pacing against modelled players, with no daemon",
    flags,
    run};
