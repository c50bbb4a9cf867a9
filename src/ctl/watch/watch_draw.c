#include "ctl/common/print.h"
#include "ctl/watch/watch.h"

enum {
    LABEL_COLUMNS = 15,
    VALUE_COLUMNS = 6,
    COMPACT_ROWS = 4,
    VERDICT_ROWS_MIN = 3,
    VERDICT_ROWS_MAX = 10
};

/* Small threats do not fill the chart, and a resource this low is marked. */
static const double THREAT_TOP_MIN = 8;
static const double LOW_SHARE = 0.3;

struct chart {
    struct screen *screen;
    const struct trail *trail; /* NULL before the player's first sample */
    size_t width;
    double threat_top;
};

static const double *shown_values(const struct chart *chart, const char *name)
{
    const struct track *track = chart->trail ? table_find(&chart->trail->tracks, name) : NULL;
    return track ? track->values + WATCH_SAMPLES - chart->width : NULL;
}

static struct chart chart_of(const struct watch *watch, struct screen *screen, const json_t *player)
{
    struct chart chart = {
        screen, table_find(&watch->trails, json_get_text(player, "id")),
        (size_t)clamp(screen->columns - LABEL_COLUMNS - VALUE_COLUMNS, 0, WATCH_SAMPLES),
        THREAT_TOP_MIN};
    const double *threats = shown_values(&chart, "threat");
    for (size_t i = 0; threats && i < chart.width; i++)
        if (threats[i] > chart.threat_top)
            chart.threat_top = threats[i];
    return chart;
}

static void draw_track(const struct chart *chart, const char *label, const char *value,
                       enum ink ink, const char *name, double top)
{
    screen_put_cell(chart->screen, INK_PLAIN, LABEL_COLUMNS, label);
    screen_put(chart->screen, ink, "%*s ", VALUE_COLUMNS - 1, value);
    const double *values = shown_values(chart, name);
    if (values)
        screen_put_sparkline(chart->screen, ink, values, chart->width, top);
    screen_end_line(chart->screen);
}

static void draw_meter(const struct chart *chart, const json_t *player, const char *label,
                       const char *name, enum ink ink)
{
    char value[WORD_SIZE];
    bool is_threat = text_equal(name, "threat");
    TEXT_FORMAT(value, "%.*f", is_threat ? 1 : 2, json_get_number(player, name));
    draw_track(chart, label, value, ink, name, is_threat ? chart->threat_top : 1);
}

static json_t *latest(const struct trail *trail, const char *group)
{
    return trail ? json_object_get(trail->latest, group) : NULL;
}

static void draw_group(const struct chart *chart, const char *group)
{
    bool is_threat = text_equal(group, "threat_by");
    const char *name;
    json_t *json;
    json_object_foreach (latest(chart->trail, group), name, json) {
        char label[2 * NAME_SIZE];
        char key[2 * NAME_SIZE];
        char value[WORD_SIZE];
        double number = json_number_value(json);
        TEXT_FORMAT(label, "%s%s", is_threat ? "    " : "  ", name);
        TEXT_FORMAT(key, "%s.%s", group, name);
        TEXT_FORMAT(value, is_threat ? "%.1f" : "%.0f%%", is_threat ? number : 100 * number);
        enum ink ink = number < LOW_SHARE ? INK_BAD : INK_PLAIN;
        draw_track(chart, label, value, is_threat ? INK_FAINT : ink, key,
                   is_threat ? chart->threat_top : 1);
    }
}

/* The spawners that threaten, and the resources, as "ambient 2.0, health 80%". */
static void summarize(const struct trail *trail, char text[2 * MESSAGE_SIZE])
{
    const char *name;
    json_t *value;
    text[0] = '\0';
    json_object_foreach (latest(trail, "threat_by"), name, value)
        if (json_number_value(value) > 0)
            text_join(text, (size_t)2 * MESSAGE_SIZE, "%s %.1f", name, json_number_value(value));
    json_object_foreach (latest(trail, "resources"), name, value)
        text_join(text, (size_t)2 * MESSAGE_SIZE, "%s %.0f%%", name,
                  100 * json_number_value(value));
}

static void draw_player(const struct watch *watch, struct screen *screen, const json_t *player,
                        bool compact)
{
    struct chart chart = chart_of(watch, screen, player);
    const char *place = chart.trail ? json_get_text(chart.trail->latest, "place") : "";
    const char *state = json_get_text(player, "state");
    screen_put(screen, INK_BOLD, "%.40s: %s", json_get_text(player, "id"),
               json_get_text(player, "phase"));
    if (!text_equal(state, "alive"))
        screen_put(screen, INK_BAD, " %s", state);
    char tracks[MESSAGE_SIZE];
    format_tracks(tracks, player);
    if (!tracks[0])
        TEXT_FORMAT(tracks, "notoriety %.0f", json_get_number(player, "notoriety"));
    screen_put(screen, INK_PLAIN, ", %s, budget %.1f%s%s", tracks,
               json_get_number(player, "budget"), place[0] ? ", at " : "", place);
    screen_end_line(screen);
    bool over =
        json_get_number(player, "intensity") > json_get_number(player, "target_intensity") + 0.1;
    draw_meter(&chart, player, "  intensity", "intensity", over ? INK_HOT : INK_GOOD);
    draw_meter(&chart, player, "    target", "target_intensity", INK_FAINT);
    if (compact) {
        char summary[2 * MESSAGE_SIZE];
        summarize(chart.trail, summary);
        screen_put(screen, INK_PLAIN, "  tension %.2f, threat %.1f; %s",
                   json_get_number(player, "tension"), json_get_number(player, "threat"), summary);
        screen_end_line(screen);
        return;
    }
    draw_meter(&chart, player, "  tension", "tension", INK_PLAIN);
    draw_meter(&chart, player, "  threat", "threat", INK_PLAIN);
    draw_group(&chart, "threat_by");
    draw_group(&chart, "resources");
}

/* Each player gets every chart if all fit, and else a few lines. */
static void draw_players(const struct watch *watch, struct screen *screen)
{
    const json_t *players = json_object_get(watch->scene, "players");
    int room = screen->rows - screen->row - VERDICT_ROWS_MIN - 2;
    int left = 0;
    size_t full_rows = 0;
    for (size_t i = 0; i < json_array_size(players); i++) {
        const json_t *player = json_array_get(players, i);
        const struct trail *trail = table_find(&watch->trails, json_get_text(player, "id"));
        if (!watch_shows(watch, player))
            continue;
        left++;
        full_rows += 5 + json_object_size(latest(trail, "threat_by")) +
                     json_object_size(latest(trail, "resources"));
    }
    if (left == 0)
        screen_put_wrapped(screen, INK_PLAIN,
                           watch->player ? "That player is not in the world."
                                         : "No player is in the world.");
    bool compact = (int)full_rows > room;
    int fitting =
        left * COMPACT_ROWS <= room ? left : (int)greater(1, floor((room - 1.0) / COMPACT_ROWS));
    for (size_t i = 0; i < json_array_size(players) && fitting > 0; i++) {
        if (!watch_shows(watch, json_array_get(players, i)))
            continue;
        draw_player(watch, screen, json_array_get(players, i), compact);
        fitting--;
        left--;
    }
    if (left > 0) {
        screen_put(screen, INK_FAINT, "and %d more; choose one with --player", left);
        screen_end_line(screen);
    }
}

/* A designer needs the key most, so the message is shortened to make room for it. */
static void draw_verdict(struct screen *screen, const json_t *verdict)
{
    enum { MESSAGE_COLUMNS_MIN = 24 };
    char time[WORD_SIZE];
    char text[2 * MESSAGE_SIZE];
    const char *key = json_get_text(verdict, "key");
    const char *subject = json_get_text(verdict, "subject");
    bool granted = json_is_true(json_object_get(verdict, "granted"));
    format_time(time, json_get_number(verdict, "first_time"));
    screen_put(screen, granted ? INK_GOOD : INK_PLAIN, "%6s %s ", time, granted ? "+" : "-");
    TEXT_FORMAT(text, "%s: %s", subject[0] ? subject : json_get_text(verdict, "spawner"),
                json_get_text(verdict, "message"));
    int room = screen->columns - screen->column;
    bool keyed =
        room - (int)strlen(key) - 1 >= (int)lesser((double)strlen(text), MESSAGE_COLUMNS_MIN);
    room -= keyed ? (int)strlen(key) + 1 : 0;
    bool cut = (int)strlen(text) > room;
    screen_put_cell(screen, granted ? INK_GOOD : INK_PLAIN, room - 2 * cut, text);
    screen_put(screen, INK_FAINT, "%s %s", cut ? ".." : "", keyed ? key : "");
    screen_end_line(screen);
}

static bool says_the_same(const json_t *a, const json_t *b)
{
    static const char *const keys[] = {"spawner", "subject", "reason", "key"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (!json_equal(json_object_get(a, keys[i]), json_object_get(b, keys[i])))
            return false;
    return true;
}

/* The one that began last, of those that say something new; or NULL. */
static const json_t *next_verdict(const json_t *verdicts, const json_t *const *shown, size_t count)
{
    const json_t *next = NULL;
    for (size_t i = 0; i < json_array_size(verdicts); i++) {
        const json_t *verdict = json_array_get(verdicts, i);
        bool repeats = false;
        for (size_t j = 0; j < count; j++)
            repeats = repeats || says_the_same(verdict, shown[j]);
        if (!repeats && (!next || json_get_number(verdict, "first_time") >=
                                      json_get_number(next, "first_time")))
            next = verdict;
    }
    return next;
}

/* By when each began, so that a refusal that goes on keeps its place. */
static void draw_verdicts(const struct watch *watch, struct screen *screen)
{
    const json_t *verdicts = json_object_get(watch->scene, "verdicts");
    const json_t *shown[VERDICT_ROWS_MAX];
    screen_end_line(screen);
    screen_put(screen, INK_BOLD, "Latest verdicts");
    screen_put(screen, INK_FAINT, " (+ sent, - not sent; `directorctl why` has them in full)");
    screen_end_line(screen);
    for (size_t i = 0; i < VERDICT_ROWS_MAX && (shown[i] = next_verdict(verdicts, shown, i)); i++)
        draw_verdict(screen, shown[i]);
}

static void draw_heading(const struct watch *watch, struct screen *screen)
{
    char time[WORD_SIZE];
    format_time(time, json_get_number(watch->scene, "time"));
    screen_put(screen, INK_BOLD, "%s at %s", json_get_text(watch->scene, "world"), time);
    screen_put(screen, INK_PLAIN, ": %.0f NPCs, %.0f pending.",
               json_get_number(watch->scene, "npcs_alive"),
               json_get_number(watch->scene, "npcs_pending"));
    screen_put(screen, INK_FAINT, " A column is %g s. Ctrl-C ends this.",
               json_get_number(watch->setup, "sample_every_s"));
    screen_end_line(screen);
}

static void draw_reload(const struct watch *watch, struct screen *screen)
{
    char error[2 * MESSAGE_SIZE];
    watch_reload_error(watch, error);
    if (error[0]) {
        screen_put_wrapped(screen, INK_BAD,
                           "The last reload failed, so the config from before is in force:");
        screen_put_wrapped(screen, INK_BAD, error);
    } else if (text_equal(json_get_text(watch->reload, "kind"), "reload")) {
        char time[WORD_SIZE];
        format_time(time, json_get_number(watch->reload, "time"));
        screen_put(screen, INK_FAINT, "Reloaded at %s: %s", time,
                   json_get_text(watch->reload, "label"));
        screen_end_line(screen);
    }
}

void watch_draw(const struct watch *watch, struct screen *screen)
{
    screen_begin(screen);
    if (watch->waiting[0])
        screen_put_wrapped(screen, INK_HOT, watch->waiting);
    if (watch->scene)
        draw_heading(watch, screen);
    draw_reload(watch, screen);
    if (watch->scene) {
        screen_end_line(screen);
        draw_players(watch, screen);
        draw_verdicts(watch, screen);
    }
    screen_end(screen);
}

void watch_print(const struct watch *watch)
{
    const json_t *players = json_object_get(watch->scene, "players");
    double time_s = json_get_number(watch->scene, "time");
    int shown = 0;
    for (size_t i = 0; i < json_array_size(players); i++) {
        const json_t *player = json_array_get(players, i);
        if (!watch_shows(watch, player))
            continue;
        char summary[2 * MESSAGE_SIZE];
        summarize(table_find(&watch->trails, json_get_text(player, "id")), summary);
        print_line(
            "%.1f %s %s intensity %.2f tension %.2f threat %.1f notoriety %.0f target %.2f%s%s",
            time_s, json_get_text(player, "id"), json_get_text(player, "phase"),
            json_get_number(player, "intensity"), json_get_number(player, "tension"),
            json_get_number(player, "threat"), json_get_number(player, "notoriety"),
            json_get_number(player, "target_intensity"), summary[0] ? " | " : "", summary);
        shown++;
    }
    if (!shown)
        print_line("%.1f no players", time_s);
}
