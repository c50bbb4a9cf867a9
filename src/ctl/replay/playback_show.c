#include "ctl/replay/playback_show.h"

#include "ctl/common/print.h"

enum { ROWS_MAX = 20, PLAYERS_MAX = 4, COMMANDS_MAX = 3 };

static const json_t *player_in(const json_t *row, const char *side, const char *id)
{
    const json_t *players = json_object_get(row, side);
    for (size_t i = 0; i < json_array_size(players); i++)
        if (text_equal(json_get_text(json_array_get(players, i), "id"), id))
            return json_array_get(players, i);
    return NULL;
}

static void format_meters(char text[MESSAGE_SIZE], const json_t *player)
{
    text[0] = '\0';
    if (player)
        text_format(text, MESSAGE_SIZE, "%9.2f %7.2f %6.1f  %-8s",
                    json_get_number(player, "intensity"), json_get_number(player, "tension"),
                    json_get_number(player, "threat"), json_get_text(player, "phase"));
}

/* A line stands for a stretch of rows, and is the most intense of them. */
static void show_stretch(const json_t *rows, size_t first, size_t count, const char *id)
{
    const json_t *peak = NULL;
    double highest = -1;
    for (size_t i = first; i < first + count; i++) {
        const json_t *player = player_in(json_array_get(rows, i), "base", id);
        if (player && json_get_number(player, "intensity") > highest) {
            peak = json_array_get(rows, i);
            highest = json_get_number(player, "intensity");
        }
    }
    if (!peak)
        return;
    char time[WORD_SIZE];
    char base[MESSAGE_SIZE];
    char other[MESSAGE_SIZE];
    format_time(time, json_get_number(peak, "time"));
    format_meters(base, player_in(peak, "base", id));
    format_meters(other, player_in(peak, "other", id));
    print_line("%8s  %s %s%s%s", time, base, other[0] ? "| " : "", other,
               other[0] && !text_equal(base, other) ? " *" : "");
}

static void show_meters(const json_t *play, const char *const labels[2])
{
    static const char heading[] = "intensity tension threat  phase   ";
    const json_t *rows = json_object_get(play, "meters");
    size_t count = json_array_size(rows);
    size_t stride = (count + ROWS_MAX - 1) / ROWS_MAX;
    json_t *ids = json_object();
    for (size_t i = 0; i < count; i++) {
        const json_t *players = json_object_get(json_array_get(rows, i), "base");
        for (size_t j = 0; j < json_array_size(players); j++)
            json_put(ids, json_get_text(json_array_get(players, j), "id"), json_true());
    }
    const char *id;
    json_t *unused;
    size_t shown = 0;
    json_object_foreach (ids, id, unused) {
        if (shown++ >= PLAYERS_MAX)
            break;
        putchar('\n');
        print_line("%-9s %-34s %s%s", id, labels[0], labels[1] ? "| " : "",
                   labels[1] ? labels[1] : "");
        print_line("%8s  %s %s%s", "time", heading, labels[1] ? "| " : "",
                   labels[1] ? heading : "");
        for (size_t first = 0; first < count; first += stride)
            show_stretch(rows, first, stride, id);
    }
    if (json_object_size(ids) > PLAYERS_MAX)
        print_line("--json has the other %zu players too.", json_object_size(ids) - PLAYERS_MAX);
    json_decref(ids);
}

static bool has_equal(const json_t *list, const json_t *item, const char *const *keys)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *const *key = keys;
        for (; *key; key++) {
            const json_t *ours = json_object_get(item, *key);
            const json_t *theirs = json_object_get(json_array_get(list, i), *key);
            if (ours != theirs && !json_equal(ours, theirs))
                break;
        }
        if (!*key)
            return true;
    }
    return false;
}

static void show_command(const json_t *command)
{
    static const char *const keys[] = {"type", "archetype", "name", "label", "npc"};
    const json_t *pos = json_object_get(command, "pos");
    char line[2 * MESSAGE_SIZE] = "";
    for (size_t i = 0, used = 0; i < COUNT_OF(keys); i++, used = strlen(line))
        if (json_object_get(command, keys[i]))
            text_format(line + used, sizeof line - used, " %s", json_get_text(command, keys[i]));
    if (pos)
        print_line("   %s at %.1f, %.1f, %.1f", line, json_get_number(pos, "x"),
                   json_get_number(pos, "y"), json_get_number(pos, "z"));
    else
        print_line("   %s", line);
}

/* What one side did at that moment, and the other did not. */
static void show_side(const json_t *ours, const json_t *theirs, const char *label)
{
    static const char *const gist[] = {"spawner", "subject",      "reason",
                                       "message", "threat_given", NULL};
    const json_t *verdicts = json_object_get(ours, "verdicts");
    const json_t *commands = json_object_get(ours, "commands");
    size_t count = json_array_size(commands);
    print_line("  %s: %zu command%s", label, count, count == 1 ? "" : "s");
    for (size_t i = 0; i < json_array_size(verdicts); i++) {
        const json_t *verdict = json_array_get(verdicts, i);
        if (!has_equal(json_object_get(theirs, "verdicts"), verdict, gist))
            print_line("    %s %s: %s [%s]", json_get_text(verdict, "spawner"),
                       json_get_text(verdict, "subject"), json_get_text(verdict, "message"),
                       json_get_text(verdict, "key"));
    }
    size_t same = 0;
    while (json_equal(json_array_get(commands, same),
                      json_array_get(json_object_get(theirs, "commands"), same)))
        same++;
    for (size_t i = same; i < count && i < same + COMMANDS_MAX; i++)
        show_command(json_array_get(commands, i));
    if (count > same + COMMANDS_MAX)
        print_line("    and %zu more", count - same - COMMANDS_MAX);
}

static void show_comparison(const json_t *play, const char *const labels[2])
{
    const json_t *difference = json_object_get(play, "first_difference");
    char time[WORD_SIZE];
    if (json_get_number(play, "refused") > 0)
        print_line("%s refused %g of the inputs.", labels[1], json_get_number(play, "refused"));
    if (!difference) {
        print_line("%s makes the same decisions throughout.", labels[1]);
        return;
    }
    format_time(time, json_get_number(difference, "time"));
    print_line("Decisions first differ at %s (%.15g s):", time,
               json_get_number(difference, "time"));
    show_side(json_object_get(difference, "base"), json_object_get(difference, "other"), labels[0]);
    show_side(json_object_get(difference, "other"), json_object_get(difference, "base"), labels[1]);
}

static void show_stretch_of_release(const json_t *stretch)
{
    char time[WORD_SIZE];
    const char *release = json_get_text(stretch, "release");
    format_time(time, json_get_number(stretch, "from"));
    print_line("Recorded by release %s from %s, and replayed by " PACKAGE_VERSION ".", release,
               time);
    format_time(time, json_get_number(stretch, "differs_at"));
    if (json_object_get(stretch, "differs_at") && !text_equal(release, PACKAGE_VERSION))
        print_line("They first differ at %s. The decisions here are those of " PACKAGE_VERSION
                   "; `directorctl report` shows those of %s.",
                   time, release);
    if (json_object_get(stretch, "refused"))
        print_line("This release refused %g of the inputs, and skipped them.",
                   json_get_number(stretch, "refused"));
}

static void show_play(const json_t *play, const char *const labels[2])
{
    const json_t *verified = json_object_get(play, "verified");
    char from[WORD_SIZE];
    char to[WORD_SIZE];
    char name[MESSAGE_SIZE];
    format_time(from, json_get_number(play, "from"));
    format_time(to, json_get_number(play, "to"));
    TEXT_FORMAT(name, "%s, epoch %s", json_get_text(play, "world"), json_get_text(play, "epoch"));
    print_line("%s, %s to %s: %.0f frames, %.0f commands.", verified ? name : labels[0], from, to,
               json_get_number(play, "frames"), json_get_number(play, "commands"));
    const json_t *releases = json_object_get(play, "releases");
    for (size_t i = 0; i < json_array_size(releases); i++)
        show_stretch_of_release(json_array_get(releases, i));
    if (verified)
        print_line(json_is_true(verified)
                       ? "Verified: on the recorded config, every decision is reproduced."
                       : "NOT verified; see the messages above.");
    if (labels[1])
        show_comparison(play, labels);
    if (labels[1] || !verified)
        show_meters(play, labels);
}

void playback_show(const struct ctl *ctl, const json_t *replay)
{
    (void)ctl;
    const json_t *plays = json_object_get(replay, "plays");
    const char *const labels[2] = {json_get_text(replay, "base"),
                                   json_string_value(json_object_get(replay, "other"))};
    for (size_t i = 0; i < json_array_size(plays); i++) {
        if (i)
            putchar('\n');
        show_play(json_array_get(plays, i), labels);
    }
    if (json_object_get(replay, "note"))
        printf("\n%s\n", json_get_text(replay, "note"));
}
