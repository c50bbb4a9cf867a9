#include "ctl/bench.h"

#include <unistd.h>

#include "ctl/print.h"

enum { SEARCH_SEEDS = 8 };

static bool add_party(struct bench *bench, const struct ctl *ctl, const char *name, size_t length)
{
    if (bench->party_count == PARTIES_MAX)
        return !ctl_misuse(ctl, "at most %d parties can be tried at once", PARTIES_MAX);
    int index = bench->party_count++;
    TEXT_FORMAT(bench->parties[index].name, "%.*s", (int)length, name);
    bench->parties[index].setup = bench->trial.setup;
    return cast_party(ctl, bench->parties[index].name, &bench->parties[index].setup);
}

static int by_killing_speed(const void *left, const void *right)
{
    const struct skill *a = *(void *const *)left;
    const struct skill *b = *(void *const *)right;
    int order = (a->damage_per_s > b->damage_per_s) - (a->damage_per_s < b->damage_per_s);
    return order ? order : strcmp(a->entry.name, b->entry.name);
}

static bool add_each_skill(struct bench *bench, const struct ctl *ctl)
{
    struct list skills = {0};
    FOR_EACH (void, skill, &bench->figures->skills)
        list_push_in(&bench->figures->arena, &skills, skill);
    if (!skills.count)
        return !ctl_misuse(ctl, "the game has no skills");
    qsort(skills.items, skills.count, sizeof(void *), by_killing_speed);
    FOR_EACH (const struct entry, skill, &skills)
        if (!add_party(bench, ctl, skill->name, strlen(skill->name)))
            return false;
    return true;
}

static bool read_players(struct bench *bench, const struct ctl *ctl)
{
    const char *style = ctl_flag(ctl, "style");
    const char *parties = ctl_flag(ctl, "skill");
    if (style || !bench->figures->styles.count) {
        bench->trial.setup.style = cast_style(ctl, bench->figures, style ? style : "");
        if (!bench->trial.setup.style)
            return false;
    }
    if (!parties)
        return add_each_skill(bench, ctl);
    do {
        size_t length = strcspn(parties, ",");
        if (!add_party(bench, ctl, parties, length))
            return false;
        parties += length;
    } while (*parties++);
    return true;
}

static void show_progress(void *context)
{
    struct bench *bench = context;
    char bar[BAR_SIZE];
    format_bar(bar, (double)++bench->games_done / (double)bench->games_due, 30);
    fprintf(stderr, "\r%s %ld of %ld games", bar, bench->games_done, bench->games_due);
}

void bench_pause(void)
{
    if (isatty(STDERR_FILENO))
        fputs("\r\033[K", stderr);
}

int bench_open(struct bench *bench, const struct ctl *ctl)
{
    struct trial *trial = &bench->trial;
    *bench = (struct bench){
        .trial = {.first_seed = 1, .seeds = 20, .minutes = 30, .fps = 10, .context = bench}};
    trial->game_done = isatty(STDERR_FILENO) ? show_progress : NULL;
    if (!ctl_integer(ctl, "seeds", 1, FIRST_SEED_MAX, &trial->seeds) ||
        !ctl_integer(ctl, "first-seed", 0, FIRST_SEED_MAX, &trial->first_seed) ||
        !ctl_number(ctl, "minutes", 3, 100000, &trial->minutes) ||
        !ctl_number(ctl, "fps", 1, 60, &trial->fps))
        return EXIT_USAGE;
    bench->config = cast_config(ctl->arguments[0]);
    bench->figures = cast_figures(ctl);
    if (!bench->config || !bench->figures)
        return EXIT_FAILURE;
    trial->setup = (struct sim_setup){.config = bench->config,
                                      .figures = bench->figures,
                                      .varied = ctl_flag(ctl, "vary") != NULL};
    return read_players(bench, ctl) ? 0 : EXIT_USAGE;
}

void bench_close(struct bench *bench)
{
    bench_pause();
    config_free(bench->config);
    figures_free(bench->figures);
}

struct trial_result bench_run(struct bench *bench, struct trial trial, int party)
{
    const struct config *config = trial.setup.config;
    trial.setup = bench->parties[party].setup;
    trial.setup.config = config;
    return trial_run(&trial);
}

struct trial bench_search_trial(const struct bench *bench)
{
    struct trial trial = bench->trial;
    trial.first_seed = SEARCH_SEEDS_FROM;
    trial.seeds = trial.seeds < SEARCH_SEEDS ? trial.seeds : SEARCH_SEEDS;
    return trial;
}

json_t *bench_write_result(const struct trial_result *result)
{
    const struct tally *tally = &result->tally;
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
    return out;
}
