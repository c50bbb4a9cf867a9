#include <time.h>

#include "ctl/common/outfile.h"
#include "ctl/common/print.h"
#include "ctl/report/moments.h"
#include "ctl/report/report_meshes.h"
#include "dashboard/page.h"
#include "telemetry/sink.h"

enum { MOMENTS_SHOWN = 3 };

static json_t *write_tally(const struct tally *tally)
{
    json_t *out = json_object();
    int windows = tally_windows(tally);
    for (int kind = 0; kind < WINDOW_KINDS; kind++)
        json_put_number(out, window_words[kind], tally->windows[kind]);
    if (windows)
        json_put_number(out, "score", tally_share(tally, WINDOW_WELL_PACED));
    json_put_number(out, "windows", windows);
    json_put_number(out, "deaths", tally->deaths);
    json_put_number(out, "played_s", tally->played_s);
    return out;
}

static json_t *write_track(const struct track *track)
{
    json_t *windows = json_array();
    for (size_t i = 0; i < json_array_size(track->windows); i++) {
        const json_t *window = json_array_get(track->windows, i);
        json_array_append_new(windows,
                              json_pack("{sfsfss}", "from", json_get_number(window, "began"), "to",
                                        json_get_number(window, "time"), "kind",
                                        json_get_text(window, "kind")));
    }
    return json_pack("{sosososO}", "id", json_text(track->player), "score",
                     write_tally(&track->tally), "windows", windows, "samples", track->samples);
}

static void add_peaks(json_t *peaks, const struct track *track)
{
    static const char *const keys[] = {"player", "time", "intensity", "pos", "area", "place"};
    FOR_EACH (const struct episode, episode, &track->episodes) {
        if (episode->died)
            continue;
        json_t *peak = record_excerpt(episode->worst, keys, COUNT_OF(keys));
        json_put_number(peak, "load", episode->load);
        json_array_append_new(peaks, peak);
    }
}

/* What became of the director's own items. */
static json_t *write_supplies(const json_t *marks)
{
    static const char *const kinds[] = {"item_placed", "item_picked_up", "item_removed",
                                        "item_failed"};
    json_t *out = json_object();
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        int count = 0;
        for (size_t i = 0; i < json_array_size(marks); i++)
            count += text_equal(json_get_text(json_array_get(marks, i), "kind"), kinds[kind]) &&
                     json_get_text(json_array_get(marks, i), "meant_for")[0];
        json_put_number(out, kinds[kind] + strlen("item_"), count);
    }
    return out;
}

static json_t *write_play(const struct play *play, struct tally *of_all)
{
    struct tally tally = {0};
    json_t *players = json_array();
    json_t *peaks = json_array();
    json_t *encounters = json_array();
    FOR_EACH (const struct track, track, &play->tracks) {
        tally_add(&tally, &track->tally);
        json_array_append_new(players, write_track(track));
        add_peaks(peaks, track);
    }
    tally_add(of_all, &tally);
    const char *id;
    json_t *encounter;
    json_object_foreach (play->encounters, id, encounter)
        json_array_append(encounters, encounter);
    json_t *out = json_object();
    json_put_text(out, "world", play->world);
    json_put_text(out, "epoch", play->epoch);
    json_put_text(out, "source", play_source_name(play));
    json_put_text(out, "began", play->began);
    json_put_number(out, "duration_s", play->span_s.high - play->span_s.low);
    json_put(out, "releases", json_incref(play->releases));
    json_put(out, "setup", json_incref(play->setup));
    json_put(out, "score", write_tally(&tally));
    json_put(out, "players", players);
    json_put(out, "encounters", encounters);
    json_put(out, "marks", json_incref(play->marks));
    json_put(out, "peaks", peaks);
    json_put(out, "supplies", write_supplies(play->marks));
    return out;
}

static json_t *write_report(const struct list *plays, const char *place)
{
    struct sink clock = {0};
    struct tally tally = {0};
    json_t *listed = json_array();
    FOR_EACH (const struct play, play, plays)
        json_array_append_new(listed, write_play(play, &tally));
    sink_set_utc(&clock, time(NULL));
    return json_pack("{sssssososo}", "generated", clock.utc, "version", PACKAGE_VERSION, "score",
                     write_tally(&tally), "moments", moments_write(plays, place), "plays", listed);
}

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

static void show(const json_t *report, const char *file)
{
    const json_t *plays = json_object_get(report, "plays");
    const json_t *moments = json_object_get(report, "moments");
    for (size_t i = 0; i < json_array_size(plays); i++)
        show_play(json_array_get(plays, i));
    if (json_array_size(moments))
        puts("\nThe worst moments:");
    for (size_t i = 0; i < json_array_size(moments) && i < MOMENTS_SHOWN; i++)
        show_moment(json_array_get(moments, i), plays);
    putchar('\n');
    print_line("Wrote %s; open it in a browser.", file);
}

static bool write_page(const json_t *report, const struct list *plays, const char *name)
{
    struct outfile file;
    char nonce[PAGE_NONCE_SIZE];
    if (!outfile_open(&file, name))
        return false;
    page_new_nonce(nonce);
    json_t *data = json_copy((json_t *)report);
    json_put(data, "meshes", report_meshes_write(plays));
    page_write("report.html", nonce, data, outfile_append, file.stream);
    json_decref(data);
    return outfile_close(&file, true);
}

static int deliver(const struct ctl *ctl, const json_t *report, const struct list *plays)
{
    const char *name = ctl_flag(ctl, "out");
    if (!name && !ctl->json)
        name = "report.html";
    if (name && !write_page(report, plays, name))
        return EXIT_FAILURE;
    if (name && text_equal(name, "-"))
        return EXIT_SUCCESS;
    if (ctl->json)
        print_json(report);
    else
        show(report, name);
    return EXIT_SUCCESS;
}

static int check_place(const struct list *plays, const char *wanted)
{
    json_t *places = json_object();
    char names[MESSAGE_SIZE] = "";
    FOR_EACH (const struct play, play, plays)
        FOR_EACH (const struct track, track, &play->tracks)
            FOR_EACH (const struct episode, episode, &track->episodes)
                json_put(places, json_get_text(episode->worst, "place"), json_true());
    const char *name;
    json_t *unused;
    json_object_foreach (places, name, unused)
        if (name[0])
            TEXT_JOIN(names, "%s", name);
    bool known = json_object_get(places, wanted);
    json_decref(places);
    return known
               ? 0
               : ctl_fail("no fight was at \"%s\"%s%s", wanted,
                          names[0] ? "; there were fights at: " : ", or at any named place", names);
}

static int run(struct ctl *ctl)
{
    struct records records;
    struct list plays = {0};
    int status = records_open(&records, ctl);
    if (!status && !plays_read(&records, &plays))
        status = EXIT_FAILURE;
    if (!status && !plays.count)
        status = ctl_fail("no sample of a player matches, so there is nothing to report");
    if (!status && ctl_flag(ctl, "place"))
        status = check_place(&plays, ctl_flag(ctl, "place"));
    if (!status) {
        json_t *report = write_report(&plays, ctl_flag(ctl, "place"));
        status = deliver(ctl, report, &plays);
        json_decref(report);
    }
    plays_free(&plays);
    records_close(&records);
    return status;
}

static const struct flag flags[] = {
    {"out", "FILE", "where to write; - for standard output (default: report.html)"},
    {"place", "NAME", "list only the moments at this site or region"},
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
