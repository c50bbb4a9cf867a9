#include "ctl/report/plays.h"

#include "lib/release.h"
#include "platform/path.h"
#include "telemetry/samples.h"

/* Enough for a wide screen, and for many playtests, few enough that a browser stays quick. */
enum { POINTS_MAX = 4000, POINTS_MIN = 400, POINTS_IN_ALL = 60000 };

/* An episode begins where the pacing score's band does, and ends well below. */
static const double CALM_LOAD = 0.1;

struct gathering {
    const struct records *records;
    struct list *plays;
    size_t points_max;
};

static void hold(json_t **holder, json_t *json)
{
    json_incref(json);
    json_decref(*holder);
    *holder = json;
}

static struct play *play_for(struct list *plays, const struct stored_record *record)
{
    const char *world = json_get_text(record->json, "world");
    const char *epoch = json_get_text(record->json, "epoch");
    for (size_t i = plays->count; i-- > 0;) {
        struct play *play = plays->items[i];
        if (text_equal(play->epoch, epoch) && text_equal(play->world, world))
            return play;
    }
    struct play *play = list_add(plays, sizeof *play);
    *play = (struct play){.source = record->file,
                          .span_s = {INFINITY, -INFINITY},
                          .setup = json_object(),
                          .mesh_data = json_object(),
                          .encounters = json_object(),
                          .marks = json_array(),
                          .releases = json_array(),
                          .refusals = json_array()};
    TEXT_SET(play->world, world);
    TEXT_SET(play->epoch, epoch);
    TEXT_SET(play->began, json_get_text(record->json, "utc"));
    return play;
}

static double weight_of(const json_t *sample)
{
    return json_get_number(sample, "load") + json_get_number(sample, "intensity");
}

static json_t *heavier(json_t *a, json_t *b)
{
    return b && weight_of(b) > weight_of(a) ? b : a;
}

/* Each point stands for `stride` samples, and is the hardest of them. */
static void keep_point(struct track *track, json_t *sample, size_t points_max)
{
    static const char *const keys[] = {"time",    "phase",  "intensity", "target_intensity",
                                       "tension", "threat", "threat_by", "resources",
                                       "load",    "budget", "state",     "pos",
                                       "area",    "place",  "rest"};
    json_t *point = record_excerpt(sample, keys, COUNT_OF(keys));
    size_t count = json_array_size(track->samples);
    if (track->seen++ % track->stride)
        json_array_set(track->samples, count - 1,
                       heavier(json_array_get(track->samples, count - 1), point));
    else
        json_array_append(track->samples, point);
    json_decref(point);
    if (json_array_size(track->samples) <= points_max)
        return;
    json_t *halved = json_array();
    for (size_t i = 0; i < json_array_size(track->samples); i += 2)
        json_array_append(halved, heavier(json_array_get(track->samples, i),
                                          json_array_get(track->samples, i + 1)));
    json_decref(track->samples);
    track->samples = halved;
    track->stride *= 2;
}

static struct episode *open_episode(struct track *track)
{
    if (!track->in_episode) {
        struct episode *episode = list_add(&track->episodes, sizeof *episode);
        episode->from_s = track->calm_s;
        episode->defenses_before = track->calm_defenses;
    }
    track->in_episode = true;
    return track->episodes.items[track->episodes.count - 1];
}

static void follow_load(struct track *track, json_t *sample)
{
    double load = json_get_number(sample, "peak_load");
    double time_s = json_get_number(sample, "time");
    if (load < CALM_LOAD || !track->latest) {
        track->in_episode = false;
        track->calm_s = time_s;
        if (!text_equal(json_get_text(sample, "state"), "dead"))
            track->calm_defenses = json_get_number(sample, "defenses");
    }
    if (!track->in_episode && load < SCORE_FIGHT_LOAD)
        return;
    struct episode *episode = open_episode(track);
    episode->to_s = time_s;
    if (load > episode->load && !episode->died) {
        episode->time_s = time_s;
        hold(&episode->worst, sample);
    }
    episode->load = greater(episode->load, load);
}

static struct track *track_for(struct play *play, const json_t *record)
{
    struct track *track =
        TABLE_ENSURE(&play->tracks, struct track, player, json_get_text(record, "player"));
    if (!track->samples) {
        track->samples = json_array();
        track->stride = 1;
        track->calm_defenses = 1;
        track->windows = json_array();
        track->calm_s = json_get_number(record, "time");
    }
    return track;
}

static void take_sample(struct play *play, json_t *sample, size_t points_max)
{
    struct track *track = track_for(play, sample);
    double time_s = json_get_number(sample, "time");
    if (track->latest && time_s <= json_get_number(track->latest, "time"))
        return;
    play->span_s =
        (struct span){lesser(play->span_s.low, time_s), greater(play->span_s.high, time_s)};
    track->tally.played_s += json_get_number(sample, "elapsed_s");
    follow_load(track, sample);
    keep_point(track, sample, points_max);
    hold(&track->latest, sample);
}

static void take_mark(struct play *play, json_t *mark)
{
    json_array_append(play->marks, mark);
    if (!text_equal(json_get_text(mark, "kind"), "death"))
        return;
    struct track *track = track_for(play, mark);
    struct episode *episode = open_episode(track);
    if (episode->died) {
        track->in_episode = false;
        track->calm_s = episode->time_s;
        track->calm_defenses = 1;
        episode = open_episode(track);
    }
    episode->died = true;
    track->tally.deaths++;
    episode->time_s = episode->to_s = json_get_number(mark, "time");
    hold(&episode->worst, mark);
}

static void take_window(struct play *play, json_t *window)
{
    struct track *track = track_for(play, window);
    int kind = text_index(window_words, json_get_text(window, "kind"));
    /* A quiet that the story asked for is left out of the score. */
    if (kind < 0 || text_equal(json_get_text(window, "asked"), "quiet"))
        return;
    track->tally.windows[kind]++;
    json_array_append(track->windows, window);
}

/* Verdicts on the crowd or supplies, or from a spawner that is off, do not explain why no fight
 * came. */
static bool concerns_fights(const json_t *verdict)
{
    const char *key = json_get_text(verdict, "key");
    return !text_equal(json_get_text(verdict, "reason"), "off") && !strstr(key, ".populations") &&
           !strstr(key, ".responses") &&
           !text_equal(json_get_text(verdict, "spawner"), SUPPLY_SPAWNER);
}

static void take_refusal(struct play *play, const json_t *verdict)
{
    static const char *const keys[] = {"time", "group", "spawner", "key", "message"};
    if (json_is_false(json_object_get(verdict, "granted")) && concerns_fights(verdict))
        json_array_append_new(play->refusals, record_excerpt(verdict, keys, COUNT_OF(keys)));
}

static void take_encounter(struct play *play, json_t *encounter)
{
    const char *id = json_get_text(encounter, "id");
    const json_t *known = json_object_get(play->encounters, id);
    if (!known || json_get_number(encounter, "time") >= json_get_number(known, "time"))
        json_object_set(play->encounters, id, encounter);
}

/* A play keeps its epoch over a clean stop, and so may go on under another release. */
static void note_release(struct play *play, const json_t *sample)
{
    const json_t *last = json_array_get(play->releases, json_array_size(play->releases) - 1);
    if (!last || !text_equal(release_of(last), release_of(sample)))
        json_array_append_new(play->releases, json_pack("{sssf}", RELEASE_KEY, release_of(sample),
                                                        "from", json_get_number(sample, "time")));
}

static void take_setup(struct play *play, json_t *setup)
{
    json_t *mesh = json_object_get(setup, "mesh");
    json_object_set(play->mesh_data, json_get_text(mesh, "digest"), json_object_get(mesh, "data"));
    json_object_del(mesh, "data");
    hold(&play->setup, setup);
}

static void take_record(void *context, const struct stored_record *record)
{
    const struct gathering *gathering = context;
    if (!records_select(gathering->records, record))
        return;
    struct play *play = play_for(gathering->plays, record);
    /* A folder of playtests may hold a play twice, as the daemon's files and as an export. */
    if (play->file != record->file)
        play->told_until_s = play->span_s.high;
    play->file = record->file;
    bool is_new = json_get_number(record->json, "time") > play->told_until_s;
    if (record->type == RECORD_SAMPLE && is_new)
        note_release(play, record->json);
    if (record->type == RECORD_SETUP)
        take_setup(play, record->json);
    else if (record->type == RECORD_SAMPLE)
        take_sample(play, record->json, gathering->points_max);
    else if (record->type == RECORD_ENCOUNTER)
        take_encounter(play, record->json);
    else if (record->type == RECORD_MARK && is_new)
        take_mark(play, record->json);
    else if (record->type == RECORD_WINDOW && is_new)
        take_window(play, record->json);
    else if (record->type == RECORD_VERDICT && is_new)
        take_refusal(play, record->json);
}

static void track_clear(struct track *track)
{
    FOR_EACH (struct episode, episode, &track->episodes)
        json_decref(episode->worst);
    json_decref(track->windows);
    list_free(&track->episodes);
    json_decref(track->samples);
    json_decref(track->latest);
}

static void play_free(struct play *play)
{
    FOR_EACH (struct track, track, &play->tracks)
        track_clear(track);
    list_free(&play->tracks);
    json_decref(play->setup);
    json_decref(play->mesh_data);
    json_decref(play->encounters);
    json_decref(play->marks);
    json_decref(play->releases);
    json_decref(play->refusals);
    free(play);
}

const char *play_source_name(const struct play *play)
{
    return path_name(play->source);
}

static int by_beginning(const void *left, const void *right)
{
    const struct play *a = *(const struct play *const *)left;
    const struct play *b = *(const struct play *const *)right;
    int order = strcmp(a->began, b->began);
    /* The daemon's files are named by a finer clock. */
    return order ? order : strcmp(play_source_name(a), play_source_name(b));
}

bool plays_read(struct records *records, struct list *plays)
{
    double points =
        clamp((double)POINTS_IN_ALL / (double)records->files.count, POINTS_MIN, POINTS_MAX);
    struct gathering gathering = {records, plays, (size_t)points / 2 * 2};
    bool read = records_read(records, take_record, &gathering);
    for (size_t i = plays->count; i-- > 0;) {
        struct play *play = plays->items[i];
        if (play->span_s.low > play->span_s.high)
            play_free(list_take(plays, i));
    }
    if (plays->count)
        qsort(plays->items, plays->count, sizeof *plays->items, by_beginning);
    return read;
}

void plays_free(struct list *plays)
{
    FOR_EACH (struct play, play, plays)
        play_free(play);
    list_release(plays);
}
