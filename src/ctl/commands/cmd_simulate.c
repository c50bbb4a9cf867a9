#include "ctl/common/print.h"
#include "ctl/simulate/contest.h"
#include "ctl/simulate/trial_show.h"

static const char *const aim_words[] = {"score", "fidelity", NULL};
static const char *const rival_keys[] = {"baselines", "story_baselines"};

struct asked {
    bool compares[AIMS];
    int rounds;
    double least_score, least_fidelity;
};

static json_t *describe(const struct trial_plan *plan)
{
    const struct trial *trial = &plan->trial;
    json_t *games = json_array();
    FOR_EACH (const char, name, &plan->params->games)
        json_array_append_new(games, json_text(name));
    json_t *report = json_object();
    json_put_text(report, "config", plan->config->name);
    json_put_number(report, "seeds", trial->seeds);
    json_put_number(report, "minutes", trial->minutes);
    json_put_number(report, "fps", trial->fps);
    json_put_number(report, "difficulty", trial->setup.difficulty);
    json_put(report, "games", games);
    if (plan->level.level) {
        json_put_text(report, "level", plan->level.name);
        json_put_text(report, "tell", telling_words[plan->level.tells]);
    }
    if (plan->lists_fights)
        json_put(report, "wanted", trial_wanted_curve(&plan->trial));
    return report;
}

static json_t *simulate(struct trial_plan *plan, const struct asked *asked)
{
    long games = plan->trial.seeds;
    for (enum aim aim = 0; aim < AIMS; aim++)
        games += asked->compares[aim] ? contest_baseline_games(plan, asked->rounds) : 0;
    plan->games_due = games * plan->party_count;

    json_t *report = describe(plan);
    json_object_update_new(report, contest_measure(plan, plan->trial));
    for (enum aim aim = 0; aim < AIMS; aim++)
        if (asked->compares[aim])
            json_put(report, rival_keys[aim], contest_baselines(plan, aim, asked->rounds));
    return report;
}

static bool read_flags(const struct ctl *ctl, struct asked *asked)
{
    const char *only = ctl_flag(ctl, "aim");
    if (only && text_index(aim_words, only) < 0)
        return !ctl_misuse(ctl, "--aim takes score or fidelity, not \"%s\"", only);
    if (only && !ctl_flag(ctl, "baselines"))
        return !ctl_misuse(ctl, "--aim needs --baselines");
    for (enum aim aim = 0; aim < AIMS; aim++)
        asked->compares[aim] =
            ctl_flag(ctl, "baselines") && (!only || text_equal(only, aim_words[aim]));
    return ctl_number(ctl, "min-score", 0, 1, &asked->least_score) &&
           ctl_number(ctl, "min-fidelity", 0, 1, &asked->least_fidelity) &&
           ctl_integer(ctl, "rounds", 1, 100000, &asked->rounds);
}

static int run(struct ctl *ctl)
{
    struct asked asked = {.rounds = 60};
    if (!read_flags(ctl, &asked))
        return EXIT_USAGE;
    struct trial_plan plan;
    int status = trial_plan_open(&plan, ctl);
    plan.lists_fights = ctl_flag(ctl, "fights") != NULL;
    json_t *report = status ? NULL : simulate(&plan, &asked);
    trial_plan_close(&plan);
    if (status)
        return status;
    double score = json_get_number(report, "worst");
    double fidelity = json_get_number(report, "worst_fidelity");
    const json_t *warnings = json_object_get(report, "warnings");
    for (size_t i = 0; i < json_array_size(warnings); i++)
        ctl_fail("warning: %s", json_string_value(json_array_get(warnings, i)));
    print_answer(ctl, report, trial_show);
    if (score < asked.least_score)
        status = ctl_fail("the worst score, %g, is below %g", score, asked.least_score);
    if (fidelity < asked.least_fidelity)
        status = ctl_fail("the worst fidelity, %g, is below %g", fidelity, asked.least_fidelity);
    return status;
}

static const struct flag flags[] = {
    TRIAL_FLAGS,
    {"fights", NULL, "also list every fight, who was sent to it, and every encounter"},
    {"min-score", "SCORE", "exit with 1 if any party scores less"},
    {"min-fidelity", "SHARE", "exit with 1 if any party's fidelity is less"},
    {"baselines", NULL,
     "also play four other directors, each at the best settings that a search finds"},
    {"aim", "MEASURE", "score or fidelity; search the baselines for this one alone"},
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
