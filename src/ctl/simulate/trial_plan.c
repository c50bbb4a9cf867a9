#include "ctl/simulate/trial_plan.h"

#include "ctl/common/print.h"
#include "platform/terminal.h"

enum { SEARCH_SEEDS = 8 };

static bool add_party(struct trial_plan *plan, const struct ctl *ctl, const char *name,
                      size_t length)
{
    if (plan->party_count == PARTIES_MAX)
        return !ctl_misuse(ctl, "at most %d parties can be tried at once", PARTIES_MAX);
    int index = plan->party_count++;
    TEXT_FORMAT(plan->parties[index].name, "%.*s", (int)length, name);
    plan->parties[index].setup = plan->trial.setup;
    return sim_flags_party(ctl, plan->parties[index].name, &plan->parties[index].setup);
}

static int by_killing_speed(const void *left, const void *right)
{
    const struct skill *a = *(void *const *)left;
    const struct skill *b = *(void *const *)right;
    int order = (a->damage_per_s > b->damage_per_s) - (a->damage_per_s < b->damage_per_s);
    return order ? order : strcmp(a->entry.name, b->entry.name);
}

static bool add_each_skill(struct trial_plan *plan, const struct ctl *ctl)
{
    struct list skills = {0};
    FOR_EACH (void, skill, &plan->params->skills)
        list_push_in(&plan->params->arena, &skills, skill);
    if (!skills.count)
        return !ctl_misuse(ctl, "the game has no skills");
    qsort(skills.items, skills.count, sizeof(void *), by_killing_speed);
    FOR_EACH (const struct entry, skill, &skills)
        if (!add_party(plan, ctl, skill->name, strlen(skill->name)))
            return false;
    return true;
}

static bool read_players(struct trial_plan *plan, const struct ctl *ctl)
{
    const char *style = ctl_flag(ctl, "style");
    const char *parties = ctl_flag(ctl, "skill");
    if (style || !plan->params->styles.count) {
        plan->trial.setup.style = sim_flags_style(ctl, plan->params, style ? style : "");
        if (!plan->trial.setup.style)
            return false;
    }
    if (!parties)
        return add_each_skill(plan, ctl);
    do {
        size_t length = strcspn(parties, ",");
        if (!add_party(plan, ctl, parties, length))
            return false;
        parties += length;
    } while (*parties++);
    return true;
}

static void show_progress(void *context)
{
    struct trial_plan *plan = context;
    char bar[BAR_SIZE];
    format_bar(bar, (double)++plan->games_done / (double)plan->games_due, 30);
    fprintf(stderr, "\r%s %ld of %ld games", bar, plan->games_done, plan->games_due);
}

void trial_progress_clear(void)
{
    if (terminal_shows(stderr))
        fputs("\r\033[K", stderr);
}

int trial_plan_open(struct trial_plan *plan, const struct ctl *ctl)
{
    struct trial *trial = &plan->trial;
    *plan = (struct trial_plan){
        .trial = {.first_seed = 1, .seeds = 20, .minutes = 30, .fps = 10, .context = plan}};
    trial->game_done = terminal_shows(stderr) ? show_progress : NULL;
    double difficulty = 1;
    if (!ctl_number(ctl, "difficulty", 0.01, 100, &difficulty) ||
        !ctl_integer(ctl, "seeds", 1, FIRST_SEED_MAX, &trial->seeds) ||
        !ctl_integer(ctl, "first-seed", 0, FIRST_SEED_MAX, &trial->first_seed) ||
        !ctl_number(ctl, "minutes", 3, 100000, &trial->minutes) ||
        !ctl_number(ctl, "fps", 1, 60, &trial->fps))
        return EXIT_USAGE;
    plan->config = sim_flags_config(ctl->arguments[0]);
    if (!plan->config)
        return EXIT_FAILURE;
    int status = game_flags_load(ctl, &plan->config->rules, trial->minutes * 60, &plan->params);
    if (!status)
        status = level_flags_load(ctl, plan->config, &plan->level);
    if (status)
        return status;
    trial->setup = (struct sim_setup){.config = plan->config,
                                      .params = plan->params,
                                      .level = plan->level.level,
                                      .tells = plan->level.tells,
                                      .difficulty = difficulty,
                                      .varied = ctl_flag(ctl, "vary") != NULL};
    return read_players(plan, ctl) ? 0 : EXIT_USAGE;
}

void trial_plan_close(struct trial_plan *plan)
{
    trial_progress_clear();
    level_flags_free(&plan->level);
    config_free(plan->config);
    game_params_free(plan->params);
}

struct trial_result trial_plan_run(struct trial_plan *plan, struct trial trial, int party)
{
    const struct config *config = trial.setup.config;
    trial.setup = plan->parties[party].setup;
    trial.setup.config = config;
    return trial_run(&trial);
}

struct trial trial_plan_for_search(const struct trial_plan *plan)
{
    struct trial trial = plan->trial;
    trial.first_seed = SEARCH_SEEDS_FROM;
    trial.seeds = trial.seeds < SEARCH_SEEDS ? trial.seeds : SEARCH_SEEDS;
    return trial;
}

static void put_fidelity(json_t *out, const struct fidelity_tally *tally)
{
    struct fight_spread spread = fidelity_spread(tally);
    json_put_number(out, "fidelity", fidelity_share(tally));
    json_put_number(out, "fight_count", fidelity_fights(tally));
    for (int outcome = 0; outcome < FIGHT_OUTCOMES; outcome++)
        json_put_number(out, fight_outcome_words[outcome], tally->fights[outcome]);
    json_put_number(out, "missing", tally->missing);
    json_put_number(out, "low_peak", spread.low_peak);
    json_put_number(out, "high_peak", spread.high_peak);
    json_put_number(out, "gap_s", spread.gap_s);
    json_put_number(out, "gap_variation", spread.gap_variation);
}

static void put_supplies(json_t *out, const struct supply_tally *supplies,
                         const struct tally *tally)
{
    json_put_number(out, "out_of_ammo_share", supplies->unarmed_s / tally->played_s);
    json_put_number(out, "items_per_hour", tally_per_hour(tally, supplies->placed));
    json_put_number(out, "items_placed", supplies->placed);
    if (!supplies->placed)
        return;
    json_put_number(out, "picked_up_share", (double)supplies->picked_up / supplies->placed);
    json_put_number(out, "of_use_share",
                    supplies->points_placed > 0 ? supplies->points_gained / supplies->points_placed
                                                : 0);
}

static void put_arrivals(json_t *out, const struct arrival_tally *arrivals)
{
    json_put_number(out, "spawns", arrivals->asked);
    json_put_number(out, "rejected_share", arrivals_rejected_share(arrivals));
    json_put_number(out, "spawns_sent", arrivals->sent);
    json_put_number(out, "reached_share", arrivals_reached_share(arrivals));
    json_put_number(out, "median_walk_m", arrivals_median_walk_m(arrivals));
}

json_t *trial_write_result(const struct trial_result *result)
{
    const struct tally *tally = &result->pacing.tally;
    json_t *out = json_object();
    json_put_number(out, "score", result->score);
    json_put_number(out, "deviation", result->deviation);
    json_put_number(out, "lowest", result->lowest);
    json_put_number(out, "flood", tally_share(tally, WINDOW_FLOOD));
    json_put_number(out, "trickle", tally_share(tally, WINDOW_TRICKLE));
    json_put_number(out, "relentless", tally_share(tally, WINDOW_RELENTLESS));
    json_put_number(out, "deaths_per_hour", tally_per_hour(tally, tally->deaths));
    json_put_number(out, "peaks_per_hour", tally_per_hour(tally, tally->peaks));
    json_put_number(out, "rest_share", tally->rested_s / tally->played_s);
    json_put_number(out, "quiet_windows", result->pacing.quiet_windows);
    json_put_number(out, "score_with_gentle",
                    result->score +
                        result->pacing.gentle_windows / greater(1, tally_windows(tally)));
    put_fidelity(out, &result->fidelity);
    put_supplies(out, &result->supplies, tally);
    put_arrivals(out, &result->arrivals);
    return out;
}
