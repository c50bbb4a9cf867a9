#include "ctl/report/report_show.h"

#include "ctl/common/print.h"

enum { MOMENTS_SHOWN = 3 };

static void show_play(const json_t *play)
{
    const json_t *tally = json_object_get(play, "score");
    char duration[WORD_SIZE];
    char score[NAME_SIZE] = "too short to score";
    double deaths = json_get_number(tally, "deaths");
    format_time(duration, json_get_number(play, "duration_s"));
    if (json_object_get(tally, "score"))
        TEXT_FORMAT(score, "pacing score %.2f", json_get_number(tally, "score"));
    print_line("%s, epoch %s: %s of play, %s, %g death%s", json_get_text(play, "world"),
               json_get_text(play, "epoch"), duration, score, deaths, deaths == 1 ? "" : "s");
    if (json_get_number(play, "levels") > 1)
        print_line("  %g levels", json_get_number(play, "levels"));
    const json_t *fights = json_object_get(tally, "fights");
    if (json_object_get(tally, "fidelity"))
        print_line("  fidelity %.2f: %g on target, %g over, %g under, %g fatal, %g missing",
                   json_get_number(tally, "fidelity"), json_get_number(fights, "on_target"),
                   json_get_number(fights, "over"), json_get_number(fights, "under"),
                   json_get_number(fights, "fatal"), json_get_number(fights, "missing"));
    const json_t *supplies = json_object_get(play, "supplies");
    if (json_get_number(supplies, "placed") > 0)
        print_line("  supplies: %g placed, %g picked up, %g gone unused, %g failed",
                   json_get_number(supplies, "placed"), json_get_number(supplies, "picked_up"),
                   json_get_number(supplies, "removed"), json_get_number(supplies, "failed"));
    const json_t *releases = json_object_get(play, "releases");
    for (size_t i = 0; i < json_array_size(releases); i++) {
        char from[WORD_SIZE];
        format_time(from, json_get_number(json_array_get(releases, i), "from"));
        print_line("  directed by release %s from %s",
                   json_get_text(json_array_get(releases, i), "release"), from);
    }
}

static void show_moment(const json_t *moment, const json_t *plays)
{
    const json_t *causes = json_object_get(moment, "causes");
    const json_t *play = json_array_get(plays, (size_t)json_get_number(moment, "play"));
    char time[WORD_SIZE];
    format_time(time, json_get_number(moment, "time"));
    print_line("%s: %s, in %s at %s", json_get_text(moment, "title"),
               json_get_text(moment, "player"), json_get_text(play, "world"), time);
    for (size_t i = 0; i < json_array_size(causes); i++) {
        const char *key = json_get_text(json_array_get(causes, i), "key");
        print_line("  %s%s%s%s", json_get_text(json_array_get(causes, i), "text"),
                   key[0] ? " [" : "", key, key[0] ? "]" : "");
    }
}

void report_show(const json_t *plays, const json_t *moments, const char *file)
{
    size_t count = json_array_size(moments);
    for (size_t i = 0; i < json_array_size(plays); i++)
        show_play(json_array_get(plays, i));
    if (count > MOMENTS_SHOWN)
        printf("\nThe worst moments (%d of %zu):\n", MOMENTS_SHOWN, count);
    else if (count)
        puts("\nThe worst moments:");
    for (size_t i = 0; i < count && i < MOMENTS_SHOWN; i++)
        show_moment(json_array_get(moments, i), plays);
    putchar('\n');
    print_line("Wrote %s; open it in a browser.", file);
}
