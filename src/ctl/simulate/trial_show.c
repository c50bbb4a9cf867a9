#include "ctl/simulate/trial_show.h"

#include "ctl/common/print.h"

enum { COUNTS_SIZE = 1024 };

static void show_score(const json_t *row, int width)
{
    const json_t *shares = json_object_get(row, "spawners");
    char spawners[MESSAGE_SIZE] = "";
    for (size_t i = 0; i < json_array_size(shares); i++)
        if (json_get_number(json_array_get(shares, i), "share") > 0)
            TEXT_JOIN(spawners, "%.0f%% %s",
                      100 * json_get_number(json_array_get(shares, i), "share"),
                      json_get_text(json_array_get(shares, i), "spawner"));
    print_line("%-*s %5.2f %5.2f %6.2f %6.2f %7.2f %10.2f %8.1f %7.1f %5.2f  %s", width,
               json_get_text(row, "party"), json_get_number(row, "score"),
               json_get_number(row, "deviation"), json_get_number(row, "lowest"),
               json_get_number(row, "flood"), json_get_number(row, "trickle"),
               json_get_number(row, "relentless"), json_get_number(row, "deaths_per_hour"),
               json_get_number(row, "peaks_per_hour"), json_get_number(row, "rest_share"),
               spawners);
}

static void show_scores(const json_t *report, int width)
{
    const json_t *rows = json_object_get(report, "results");
    print_line("%-*s %5s %5s %6s %6s %7s %10s %8s %7s %5s  %s", width, "PLAYERS", "SCORE", "+/-",
               "LOWEST", "FLOOD", "TRICKLE", "RELENTLESS", "DEATHS/H", "PEAKS/H", "REST",
               json_object_get(report, "settings") ? "" : "THREAT SENT");
    for (size_t i = 0; i < json_array_size(rows); i++)
        show_score(json_array_get(rows, i), width);
}

static void show_gentle_scores(const json_t *rows)
{
    char scores[MESSAGE_SIZE] = "";
    bool differ = false;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        double score = json_get_number(row, "score_with_gentle");
        TEXT_JOIN(scores, "%s %.2f", json_get_text(row, "party"), score);
        differ = differ || score > json_get_number(row, "score");
    }
    if (differ)
        print_line("If the gentle fights that the story asked for are no trickle: %s", scores);
}

static void show_fidelity(const json_t *rows, int width)
{
    print_line("%-*s %8s %6s %5s %5s %5s %7s %11s %6s %6s", width, "PLAYERS", "FIDELITY", "FIGHTS",
               "OVER", "UNDER", "FATAL", "MISSING", "PEAKS", "GAP", "VARIES");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        print_line("%-*s %8.2f %6.0f %5.0f %5.0f %5.0f %7.0f %6.2f-%.2f %4.0f s %6.2f", width,
                   json_get_text(row, "party"), json_get_number(row, "fidelity"),
                   json_get_number(row, "fight_count"), json_get_number(row, "over"),
                   json_get_number(row, "under"), json_get_number(row, "fatal"),
                   json_get_number(row, "missing"), json_get_number(row, "low_peak"),
                   json_get_number(row, "high_peak"), json_get_number(row, "gap_s"),
                   json_get_number(row, "gap_variation"));
    }
}

static void show_supplies(const json_t *rows, int width)
{
    bool matter = false;
    for (size_t i = 0; i < json_array_size(rows); i++)
        matter = matter || json_get_number(json_array_get(rows, i), "items_placed") > 0 ||
                 json_get_number(json_array_get(rows, i), "out_of_ammo_share") > 0;
    if (!matter)
        return;
    putchar('\n');
    print_line("%-*s %11s %6s %7s %9s %6s", width, "PLAYERS", "OUT OF AMMO", "ITEMS", "ITEMS/H",
               "PICKED UP", "OF USE");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        print_line("%-*s %10.1f%% %6.0f %7.1f %8.0f%% %5.0f%%", width, json_get_text(row, "party"),
                   100 * json_get_number(row, "out_of_ammo_share"),
                   json_get_number(row, "items_placed"), json_get_number(row, "items_per_hour"),
                   100 * json_get_number(row, "picked_up_share"),
                   100 * json_get_number(row, "of_use_share"));
    }
}

static void show_arrivals(const json_t *rows, int width)
{
    putchar('\n');
    print_line("%-*s %6s %8s %6s %7s %11s", width, "PLAYERS", "SPAWNS", "REJECTED", "SENT",
               "REACHED", "MEDIAN WALK");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        print_line("%-*s %6.0f %7.1f%% %6.0f %6.0f%% %9.0f m", width, json_get_text(row, "party"),
                   json_get_number(row, "spawns"), 100 * json_get_number(row, "rejected_share"),
                   json_get_number(row, "spawns_sent"), 100 * json_get_number(row, "reached_share"),
                   json_get_number(row, "median_walk_m"));
    }
}

/* Counts by name, as "5 thug, 1 brute", with the commonest first. */
static void format_counts(char text[COUNTS_SIZE], const json_t *counts)
{
    json_t *left = json_deep_copy(counts);
    text[0] = '\0';
    while (json_object_size(left)) {
        const char *most = NULL;
        const char *name;
        json_t *count;
        json_object_foreach (left, name, count)
            if (!most || json_number_value(count) > json_get_number(left, most))
                most = name;
        text_join(text, COUNTS_SIZE, "%.0f %s", json_get_number(left, most), most);
        json_object_del(left, most);
    }
    json_decref(left);
}

static void show_counts(const json_t *rows, int width, const char *key, const char *heading)
{
    putchar('\n');
    print_line("%-*s %s", width, "PLAYERS", heading);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        char counts[COUNTS_SIZE];
        format_counts(counts, json_object_get(json_array_get(rows, i), key));
        print_line("%-*s %s", width, json_get_text(json_array_get(rows, i), "party"), counts);
    }
}

static void show_batch(const json_t *batch, double begin_s)
{
    char who[COUNTS_SIZE];
    format_counts(who, json_object_get(batch, "archetypes"));
    if (json_object_get(batch, "strength"))
        TEXT_JOIN(who, "at strength %.2f", json_get_number(batch, "strength"));
    print_line("%21ld s  %s (%s): %s", lround(json_get_number(batch, "sent_s") - begin_s),
               json_get_text(batch, "spawner"), json_get_text(batch, "encounter"), who);
}

static void show_fights(const json_t *row)
{
    const json_t *fights = json_object_get(row, "fights");
    if (!fights)
        return;
    putchar('\n');
    print_line("The fights of %s, and when each batch was sent, from the fight's beginning:",
               json_get_text(row, "party"));
    print_line("%4s %-10s %7s %7s %6s %5s  %s", "SEED", "STYLE", "BEGIN", "LENGTH", "WANTED",
               "PEAK", "OUTCOME");
    for (size_t i = 0; i < json_array_size(fights); i++) {
        const json_t *fight = json_array_get(fights, i);
        const json_t *batches = json_object_get(fight, "batches");
        char begin[WORD_SIZE];
        format_time(begin, json_get_number(fight, "begin_s"));
        print_line("%4.0f %-10s %7s %5.0f s %6.2f %5.2f  %s", json_get_number(fight, "seed"),
                   json_get_text(fight, "style"), begin, json_get_number(fight, "length_s"),
                   json_get_number(fight, "wanted"), json_get_number(fight, "peak"),
                   json_get_text(fight, "outcome"));
        for (size_t each = 0; each < json_array_size(batches); each++)
            show_batch(json_array_get(batches, each), json_get_number(fight, "begin_s"));
    }
}

static void show_label(const json_t *rows, const char *label, int width, int label_width)
{
    json_t *outcomes = json_object();
    double runs = 0;
    double met = 0;
    char line[COUNTS_SIZE] = "";
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *count =
            json_object_get(json_object_get(json_array_get(rows, i), "run_counts"), label);
        size_t used = strlen(line);
        snprintf(line + used, sizeof line - used, " %*.0f", width, json_get_number(count, "runs"));
        runs += json_get_number(count, "runs");
        met += json_get_number(count, "met");
        const char *name;
        json_t *times;
        json_object_foreach (json_object_get(count, "outcomes"), name, times)
            json_put_number(outcomes, name,
                            json_get_number(outcomes, name) + json_number_value(times));
    }
    char counts[COUNTS_SIZE];
    format_counts(counts, outcomes);
    print_line("%-*s%s %4.0f%%  %s", label_width, label, line, 100 * met / greater(runs, 1),
               runs > 0 ? counts : "never came up");
    json_decref(outcomes);
}

/* A row for each encounter, with its runs for each party. */
static void show_run_counts(const json_t *rows, int width)
{
    json_t *labels = json_object_get(json_array_get(rows, 0), "run_counts");
    if (!json_object_size(labels))
        return;
    double label_width = 10;
    const char *label;
    json_t *count;
    json_object_foreach (labels, label, count)
        label_width = greater(label_width, (double)strlen(label));
    char parties[COUNTS_SIZE] = "";
    for (size_t i = 0; i < json_array_size(rows); i++) {
        size_t used = strlen(parties);
        snprintf(parties + used, sizeof parties - used, " %*s", width,
                 json_get_text(json_array_get(rows, i), "party"));
    }
    putchar('\n');
    print_line("%-*s%s %5s  %s", (int)label_width, "RUNS OF", parties, "MET", "OUTCOMES");
    json_object_foreach (labels, label, count)
        show_label(rows, label, width, (int)label_width);
}

static void show_runs(const json_t *row)
{
    const json_t *runs = json_object_get(row, "runs");
    if (!json_array_size(runs))
        return;
    putchar('\n');
    print_line("The encounters of %s:", json_get_text(row, "party"));
    print_line("%4s %7s %7s %-3s %-8s %s", "SEED", "BEGIN", "LENGTH", "MET", "OUTCOME", "NAME");
    for (size_t i = 0; i < json_array_size(runs); i++) {
        const json_t *run = json_array_get(runs, i);
        char begin[WORD_SIZE];
        format_time(begin, json_get_number(run, "begin_s"));
        print_line("%4.0f %7s %5.0f s %-3s %-8s %s", json_get_number(run, "seed"), begin,
                   json_get_number(run, "length_s"),
                   json_is_true(json_object_get(run, "met")) ? "yes" : "no",
                   json_get_text(run, "outcome"), json_get_text(run, "label"));
    }
}

static int party_width(const json_t *rows)
{
    double width = 10;
    for (size_t i = 0; i < json_array_size(rows); i++)
        width = greater(width, (double)strlen(json_get_text(json_array_get(rows, i), "party")));
    return (int)width;
}

static void show_results(const json_t *report, bool on_level)
{
    const json_t *rows = json_object_get(report, "results");
    int width = party_width(rows);
    show_scores(report, width);
    show_gentle_scores(rows);
    putchar('\n');
    show_fidelity(rows, width);
    if (on_level)
        show_arrivals(rows, width);
    show_supplies(rows, width);
    if (!json_object_get(report, "settings")) {
        show_counts(rows, width, "encounters", "FIGHTS BY ENCOUNTER");
        show_counts(rows, width, "archetypes", "ENEMIES FOUGHT");
        show_run_counts(rows, width);
    }
    for (size_t i = 0; i < json_array_size(rows); i++) {
        show_fights(json_array_get(rows, i));
        show_runs(json_array_get(rows, i));
    }
}

static void show_games(const json_t *games)
{
    char names[COUNTS_SIZE] = "";
    for (size_t i = 0; i < json_array_size(games); i++)
        TEXT_JOIN(names, "%s", json_string_value(json_array_get(games, i)));
    if (names[0])
        print_line("The game: %s", names);
}

static void show_rivals(const json_t *rivals, const char *how, bool on_level)
{
    for (size_t i = 0; i < json_array_size(rivals); i++) {
        const json_t *rival = json_array_get(rivals, i);
        char *settings = json_dumps(json_object_get(rival, "settings"), JSON_REAL_PRECISION(6));
        putchar('\n');
        print_line("%s, %s: %s", json_get_text(rival, "name"), how, settings);
        show_results(rival, on_level);
        free(settings);
    }
}

void trial_show(const struct ctl *ctl, const json_t *report)
{
    (void)ctl;
    print_line("%s: %.0f games of %g minutes for each party, with simulated players",
               json_get_text(report, "config"), json_get_number(report, "seeds"),
               json_get_number(report, "minutes"));
    show_games(json_object_get(report, "games"));
    bool on_level = json_object_get(report, "level") != NULL;
    if (on_level)
        print_line("The level: %s, with --tell %s", json_get_text(report, "level"),
                   json_get_text(report, "tell"));
    show_results(report, on_level);
    show_rivals(json_object_get(report, "baselines"), "at its best settings for the score",
                on_level);
    show_rivals(json_object_get(report, "story_baselines"),
                "given the story, at its best settings for fidelity", on_level);
}
