#include "ctl/simulate/contest.h"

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

static json_t *write_row(const struct trial_plan *plan, int party,
                         const struct trial_result *result)
{
    json_t *row = json_pack("{so}", "party", json_text(plan->parties[party].name));
    json_object_update_new(row, trial_write_result(result));
    json_t *encounters = json_object();
    json_t *archetypes = json_object();
    fight_list_count(result->fights, encounters, archetypes);
    json_put(row, "encounters", encounters);
    json_put(row, "archetypes", archetypes);
    json_put(row, "run_counts", run_list_count(result->runs, &plan->config->rules.catalog.labels));
    if (plan->lists_fights) {
        json_object_set(row, "fights", result->fights);
        json_object_set(row, "runs", result->runs);
    }
    return row;
}

/* Takes the object. */
static json_t *texts_of(json_t *warnings)
{
    json_t *texts = json_array();
    const char *topic;
    json_t *text;
    json_object_foreach (warnings, topic, text)
        json_array_append(texts, text);
    json_decref(warnings);
    return texts;
}

json_t *contest_measure(struct trial_plan *plan, struct trial trial)
{
    json_t *rows = json_array();
    json_t *warnings = json_object();
    double worst = 1;
    double worst_fidelity = 1;
    for (int party = 0; party < plan->party_count; party++) {
        struct trial_result result = trial_plan_run(plan, trial, party);
        json_t *row = write_row(plan, party, &result);
        if (!trial.baseline)
            json_put(row, "spawners", write_shares(plan->config, &result));
        json_array_append_new(rows, row);
        json_object_update(warnings, result.warnings);
        worst = lesser(worst, result.score);
        worst_fidelity = lesser(worst_fidelity, fidelity_share(&result.fidelity));
        trial_result_free(&result);
    }
    return json_pack("{sosososo}", "worst", json_rounded(worst), "worst_fidelity",
                     json_rounded(worst_fidelity), "results", rows, "warnings", texts_of(warnings));
}

struct contest {
    struct trial_plan *plan;
    struct trial trial;
};

/* The worst party decides. The mean only parts settings whose worst is the same, as at 0. */
static double worst_case(const double *values, void *context)
{
    struct contest *contest = context;
    double worst = 1;
    double sum = 0;
    contest->trial.settings = values;
    for (int party = 0; party < contest->plan->party_count; party++) {
        struct trial_result result = trial_plan_run(contest->plan, contest->trial, party);
        double merit =
            contest->trial.follows_story ? fidelity_share(&result.fidelity) : result.score;
        trial_result_free(&result);
        worst = lesser(worst, merit);
        sum += merit;
    }
    return worst + 0.01 * sum / contest->plan->party_count;
}

static json_t *measure_baseline(struct trial_plan *plan, const struct baseline *baseline,
                                enum aim aim, int rounds)
{
    struct setting searched[SETTINGS_MAX + 1];
    double best[SETTINGS_MAX];
    struct contest contest = {plan, trial_plan_for_search(plan)};
    struct trial trial = plan->trial;
    contest.trial.baseline = trial.baseline = baseline;
    contest.trial.follows_story = trial.follows_story = aim == AIM_FIDELITY;
    baseline_settings(baseline, trial.follows_story, searched);
    search_best(searched, rounds, worst_case, &contest, best);

    trial.settings = best;
    json_t *settings = json_object();
    for (size_t i = 0; searched[i].name; i++)
        json_put_number(settings, searched[i].name, best[i]);
    json_t *report = json_pack("{ssso}", "name", baseline->name, "settings", settings);
    json_object_update_new(report, contest_measure(plan, trial));
    return report;
}

json_t *contest_baselines(struct trial_plan *plan, enum aim aim, int rounds)
{
    json_t *rivals = json_array();
    for (const struct baseline *baseline = baselines; baseline->name; baseline++)
        json_array_append_new(rivals, measure_baseline(plan, baseline, aim, rounds));
    return rivals;
}

long contest_baseline_games(const struct trial_plan *plan, int rounds)
{
    long games = 0;
    for (const struct baseline *baseline = baselines; baseline->name; baseline++)
        games += plan->trial.seeds + (long)rounds * trial_plan_for_search(plan).seeds;
    return games;
}
