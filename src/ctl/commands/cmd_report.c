#include <limits.h>
#include <time.h>

#include "ctl/common/outfile.h"
#include "ctl/report/moments.h"
#include "ctl/report/play_json.h"
#include "ctl/report/report_show.h"
#include "dashboard/page.h"
#include "json/json_dump.h"
#include "telemetry/sink.h"

/* Of all the curves together: few enough that a browser stays quick. */
enum { POINTS_IN_ALL = 60000 };

/* Plays are read one at a time and kept as text, which takes a tenth of the memory of a tree. */
struct report {
    struct dump text; /* the report's JSON, as far as it has come */
    json_t *plays;    /* their figures */
    struct list told; /* the plays in those, of struct play */
    json_t *moments, *meshes;
    struct scores scores;
};

static int append_text(const char *text, size_t size, void *dump)
{
    dump_bytes(dump, text, size);
    return 0;
}

static void append_json(struct dump *text, const char *before, const json_t *json)
{
    dump_raw(text, before);
    json_dump_callback(json, append_text, text,
                       JSON_OUT_FLAGS | JSON_ENSURE_ASCII | JSON_ENCODE_ANY);
}

static void add_play(struct report *report, struct play *play, struct list *moments)
{
    static const char *const figures[] = {"world", "epoch",    "levels",  "duration_s",
                                          "score", "supplies", "releases"};
    json_t *json = play_write(play, &report->scores);
    append_json(&report->text, report->told.count ? "," : "", json);
    json_array_append_new(report->plays, record_excerpt(json, figures, COUNT_OF(figures)));
    json_decref(json);
    moments_add(moments, play, report->told.count);
    list_push(&report->told, play);
}

static bool read_plays(struct report *report, struct records *records, const struct list *plays)
{
    struct list moments = {0};
    size_t samples = 0;
    bool read = true;
    FOR_EACH (const struct stored_level, level, &records->levels)
        samples += records_may_select(records, level) ? level->samples : 0;
    dump_raw(&report->text, "{\"plays\":[");
    for (size_t i = 0; read && i < plays->count; i++) {
        struct play *play = plays->items[i];
        read = play_read(play, records, 1 + samples / POINTS_IN_ALL, report->meshes);
        if (play->span_s.low <= play->span_s.high)
            add_play(report, play, &moments);
        play_forget(play);
    }
    dump_raw(&report->text, "]");
    report->moments = moments_rank(&moments);
    return read;
}

/* A replay's play has the name of the recorded one, and then a variant. */
static bool is_replay_of(const struct play *replay, const struct play *recorded)
{
    const char *name = recorded->first->play;
    return strncmp(replay->first->play, name, strlen(name)) == 0 &&
           replay->first->play[strlen(name)] == '-';
}

/* The latest play of the last argument, and what it is a replay of, or else the one before it. */
static json_t *write_pair(const struct list *plays)
{
    size_t after = 0;
    size_t before = 0;
    int nearest = -1;
    FOR_EACH (const struct play, play, plays)
        if (play->argument >= ((const struct play *)plays->items[after])->argument)
            after = play_index;
    const struct play *last = plays->items[after];
    FOR_EACH (const struct play, play, plays) {
        /* Among the plays of one argument, the later is the nearer. */
        int nearness = play->argument == last->argument ? 0 : 1 + play->argument;
        if (is_replay_of(last, play))
            nearness = INT_MAX;
        if (play != last && nearness >= nearest) {
            nearest = nearness;
            before = play_index;
        }
    }
    return json_pack("[II]", (json_int_t)before, (json_int_t)after);
}

/* The flags that leave something out, so that the page can say so. */
static json_t *write_selection(const struct ctl *ctl)
{
    static const char *const names[] = {"play",  "epoch", "from",   "to",
                                        "since", "until", "player", "place"};
    json_t *selection = json_object();
    for (size_t i = 0; i < COUNT_OF(names); i++)
        json_put_given(selection, names[i], ctl_flag(ctl, names[i]));
    return selection;
}

static void append_summary(struct report *report, const struct ctl *ctl)
{
    struct sink clock = {0};
    sink_set_utc(&clock, time(NULL));
    json_t *summary = json_pack("{sssssososo}", "generated", clock.utc, "version", PACKAGE_VERSION,
                                "score", scores_write(&report->scores), "pair",
                                write_pair(&report->told), "selection", write_selection(ctl));
    const char *key;
    json_t *value;
    json_object_foreach (summary, key, value) {
        char before[NAME_SIZE];
        TEXT_FORMAT(before, ",\"%s\":", key);
        append_json(&report->text, before, value);
    }
    json_decref(summary);
}

/* It has the moments of every place, since the reader may lift that filter. */
static bool write_page(struct report *report, const char *name)
{
    struct outfile file;
    char nonce[PAGE_NONCE_SIZE];
    size_t length = report->text.length;
    if (!outfile_open(&file, name))
        return false;
    page_new_nonce(nonce);
    append_json(&report->text, ",\"moments\":", report->moments);
    append_json(&report->text, ",\"meshes\":", report->meshes);
    dump_bytes(&report->text, "}", sizeof "}");
    page_write("report.html", nonce, report->text.text, outfile_append, file.stream);
    report->text.length = length;
    return outfile_close(&file, true);
}

static int deliver(const struct ctl *ctl, struct report *report, const json_t *moments)
{
    const char *name = ctl_flag(ctl, "out");
    if (!name && !ctl->json)
        name = "report.html";
    append_summary(report, ctl);
    if (name && !write_page(report, name))
        return EXIT_FAILURE;
    if (name && text_equal(name, "-"))
        return EXIT_SUCCESS;
    if (!ctl->json) {
        report_show(report->plays, moments, name);
        return EXIT_SUCCESS;
    }
    append_json(&report->text, ",\"moments\":", moments);
    dump_raw(&report->text, "}\n");
    fwrite(report->text.text, 1, report->text.length, stdout);
    return EXIT_SUCCESS;
}

static int refuse_place(const json_t *moments, const char *wanted)
{
    json_t *places = json_object();
    char names[MESSAGE_SIZE] = "";
    for (size_t i = json_array_size(moments); i-- > 0;) {
        const char *name = json_get_text(json_array_get(moments, i), "place");
        if (name[0] && !json_object_get(places, name))
            TEXT_JOIN(names, "%s", name);
        json_put(places, name, json_true());
    }
    json_decref(places);
    return ctl_fail("no fight was at \"%s\"%s%s", wanted,
                    names[0] ? "; there were fights at: " : ", or at any named place", names);
}

static int deliver_at_place(const struct ctl *ctl, struct report *report)
{
    const char *place = ctl_flag(ctl, "place");
    json_t *there = json_array();
    size_t index;
    json_t *moment;
    json_array_foreach (report->moments, index, moment)
        if (!place || text_equal(place, json_get_text(moment, "place")))
            json_array_append(there, moment);
    int status = place && !json_array_size(there) ? refuse_place(report->moments, place)
                                                  : deliver(ctl, report, there);
    json_decref(there);
    return status;
}

static int run(struct ctl *ctl)
{
    struct records records;
    struct list plays = {0};
    struct report report = {.plays = json_array(), .meshes = json_object()};
    int status = records_open(&records, ctl);
    if (!status)
        plays_find(&records, ctl_flag(ctl, "levels") || ctl_flag(ctl, "epoch"), &plays);
    if (!status && !read_plays(&report, &records, &plays))
        status = EXIT_FAILURE;
    if (!status && !report.told.count)
        status = ctl_fail("no sample of a player matches, so there is nothing to report");
    if (!status)
        status = deliver_at_place(ctl, &report);
    free(report.text.text);
    json_decref(report.plays);
    json_decref(report.moments);
    json_decref(report.meshes);
    list_release(&report.told);
    plays_free(&plays);
    records_close(&records);
    return status;
}

static const struct flag flags[] = {
    {"out", "FILE", "where to write; - for standard output (default: report.html)"},
    {"place", "NAME", "begin with only what happened at this site or region"},
    {"levels", NULL, "take each level as a play of its own"},
    RECORDS_FLAGS,
    {0},
};

const struct ctl_command report_command = {
    "report",
    RECORDS_ARGUMENTS,
    0,
    ARGUMENTS_MAX,
    "Write one HTML file on a play, or on a folder of playtests",
    flags,
    run};
