#include "ctl/report/plays.h"

#include "ctl/report/report_meshes.h"
#include "lib/release.h"
#include "platform/path.h"
#include "telemetry/samples.h"

/* For one player: enough for a wide screen. */
enum { POINTS_MAX = 4000 };

/* An episode begins where the pacing score's band does, and ends well below. */
static const double CALM_LOAD = 0.1;

/* Records give times to a thousandth. */
static const double ROUNDING_S = 0.002;

struct gathering {
    const struct records *records;
    struct play *play;
    size_t stride;
    json_t *meshes;
};

static void hold(json_t **holder, json_t *json)
{
    json_incref(json);
    json_decref(*holder);
    *holder = json;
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
static void keep_point(struct track *track, json_t *sample)
{
    static const char *const keys[] = {"time",    "phase",  "intensity", "target_intensity",
                                       "tension", "threat", "threat_by", "resources",
                                       "load",    "budget", "state",     "pos",
                                       "area",    "place",  "rest"};
    json_t *point = record_excerpt(sample, keys, COUNT_OF(keys));
    if (json_get_number(sample, "notoriety") > 0) {
        json_object_set(point, "notoriety", json_object_get(sample, "notoriety"));
        json_object_set(point, "tracks", json_object_get(sample, "tracks"));
    }
    size_t count = json_array_size(track->samples);
    if (track->seen++ % track->stride)
        json_array_set(track->samples, count - 1,
                       heavier(json_array_get(track->samples, count - 1), point));
    else
        json_array_append(track->samples, point);
    json_decref(point);
    if (json_array_size(track->samples) <= POINTS_MAX)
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

/* The samples of a fatal fight go on until one tells only of the next life. */
static bool ends_a_life(struct track *track, const json_t *sample)
{
    struct episode *last =
        track->in_episode ? track->episodes.items[track->episodes.count - 1] : NULL;
    if (!last || !last->died)
        return false;
    double time_s = json_get_number(sample, "time");
    if (time_s - json_get_number(sample, "elapsed_s") < last->time_s - ROUNDING_S) {
        last->load =
            greater(last->load, lesser(json_get_number(sample, "peak_load"),
                                       track->life_lost + json_get_number(sample, "lost")));
        track->highest_load = greater(track->highest_load, last->load);
        return true;
    }
    if (text_equal(json_get_text(sample, "state"), "dead"))
        return true;
    track->in_episode = false;
    track->life_lost = 0;
    track->calm_s = time_s - json_get_number(sample, "elapsed_s") + ROUNDING_S;
    track->calm_defenses = 1;
    return false;
}

static void follow_load(struct track *track, json_t *sample)
{
    if (ends_a_life(track, sample))
        return;
    /* In release 0.1.0, a load ran on past a respawn. */
    track->life_lost += json_get_number(sample, "lost");
    double load = lesser(json_get_number(sample, "peak_load"), track->life_lost);
    double time_s = json_get_number(sample, "time");
    track->highest_load = greater(track->highest_load, load);
    if (load < CALM_LOAD || !track->seen) {
        track->in_episode = false;
        track->calm_s = time_s;
        if (!text_equal(json_get_text(sample, "state"), "dead"))
            track->calm_defenses = json_get_number(sample, "defenses");
    }
    if (!track->in_episode && load < SCORE_FIGHT_LOAD)
        return;
    struct episode *episode = open_episode(track);
    episode->to_s = time_s;
    if (load > episode->load) {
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
        track->calm_defenses = 1;
        track->life_lost = INFINITY; /* the telemetry may begin in mid-fight */
        track->windows = json_array();
        track->calm_s = json_get_number(record, "time");
    }
    return track;
}

static void take_sample(struct play *play, json_t *sample, size_t stride)
{
    struct track *track = track_for(play, sample);
    double time_s = json_get_number(sample, "time");
    play->span_s =
        (struct span){lesser(play->span_s.low, time_s), greater(play->span_s.high, time_s)};
    track->tally.played_s += json_get_number(sample, "elapsed_s");
    if (!track->stride)
        track->stride = stride;
    follow_load(track, sample);
    keep_point(track, sample);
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
        track->calm_s = episode->time_s + ROUNDING_S;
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

/* Each member of a group has a record of the group's fight. */
static void take_fight(struct play *play, json_t *fight)
{
    const char *id = json_get_text(fight, "id");
    if (!json_object_get(play->fights, id)) {
        json_object_set(play->fights, id, fight);
        json_put(fight, "players", json_array());
    }
    json_array_append(json_object_get(json_object_get(play->fights, id), "players"),
                      json_object_get(fight, "player"));
    json_object_del(fight, "player");
}

/* A play keeps its epoch over a clean stop, and so may go on under another release. */
static void note_release(struct play *play, const json_t *sample)
{
    const json_t *last = json_array_get(play->releases, json_array_size(play->releases) - 1);
    if (!last || !text_equal(release_of(last), release_of(sample)))
        json_array_append_new(play->releases, json_pack("{sssf}", RELEASE_KEY, release_of(sample),
                                                        "from", json_get_number(sample, "time")));
}

static void take_setup(struct play *play, const struct stored_record *record, json_t *meshes)
{
    json_t *setup = record->json;
    double from_s = json_get_number(setup, "time");
    report_meshes_add(meshes, setup, record->file);
    json_object_del(setup, "time");
    if (json_equal(setup, play_setup_at(play, INFINITY)))
        return;
    struct stretch_of_setup *stretch = list_add(&play->setups, sizeof *stretch);
    *stretch = (struct stretch_of_setup){from_s, json_incref(setup)};
}

/* An id is unique only within its level. */
static void put_level_in(json_t *record, const char *key)
{
    char id[PATH_SIZE];
    TEXT_FORMAT(id, "%g:%s", json_get_number(record, "level"), json_get_text(record, key));
    if (json_get_text(record, key)[0])
        json_put_text(record, key, id);
}

static void move_into_play(json_t *record)
{
    double offset_s = json_get_number(record, "play_time") - json_get_number(record, "time");
    if (json_get_number(record, "level") <= 1)
        return;
    json_put_number(record, "time", json_get_number(record, "play_time"));
    if (json_object_get(record, "began"))
        json_put_number(record, "began", json_get_number(record, "began") + offset_s);
    put_level_in(record, "id");
    put_level_in(record, "encounter");
    put_level_in(record, "reinforces");
}

static void take_record(void *context, const struct stored_record *record)
{
    /* The play tells these once. */
    static const char *const stamps[] = {"type", "world", "epoch",     "utc",
                                         "play", "level", "play_time", RELEASE_KEY};
    const struct gathering *gathering = context;
    struct play *play = gathering->play;
    json_t *json = record->json;
    if (!play->keeps_game_time)
        move_into_play(json);
    if (!records_select(gathering->records, record))
        return;
    if (record->type == RECORD_SAMPLE)
        note_release(play, json);
    for (size_t i = 0; i < COUNT_OF(stamps); i++)
        json_object_del(json, stamps[i]);
    switch (record->type) {
    case RECORD_SETUP:
        take_setup(play, record, gathering->meshes);
        break;
    case RECORD_SAMPLE:
        take_sample(play, json, gathering->stride);
        break;
    case RECORD_ENCOUNTER:
        json_array_append(play->encounters, json);
        break;
    case RECORD_MARK:
        take_mark(play, json);
        break;
    case RECORD_WINDOW:
        take_window(play, json);
        break;
    case RECORD_VERDICT:
        take_refusal(play, json);
        break;
    case RECORD_FIGHT:
        take_fight(play, json);
        break;
    }
}

static void give_encounters_to_tracks(struct play *play)
{
    size_t index;
    json_t *encounter;
    json_array_foreach (play->encounters, index, encounter) {
        const json_t *players = json_object_get(encounter, "players");
        for (size_t i = 0; i < json_array_size(players); i++) {
            const char *player = json_string_value(json_array_get(players, i));
            struct track *track = player ? table_find(&play->tracks, player) : NULL;
            if (track)
                list_push(&track->encounters, encounter);
        }
    }
}

bool play_read(struct play *play, struct records *records, size_t stride, json_t *meshes)
{
    struct gathering gathering = {records, play, stride, meshes};
    play->span_s = (struct span){INFINITY, -INFINITY};
    play->encounters = json_array();
    play->marks = json_array();
    play->refusals = json_array();
    play->fights = json_object();
    play->releases = json_array();
    FOR_EACH (const struct stored_level, level, &play->levels)
        if (!records_read(records, level, -1, take_record, &gathering))
            return false;
    give_encounters_to_tracks(play);
    return true;
}

static void track_clear(struct track *track)
{
    FOR_EACH (struct episode, episode, &track->episodes)
        json_decref(episode->worst);
    json_decref(track->windows);
    list_free(&track->episodes);
    list_release(&track->encounters);
    json_decref(track->samples);
}

void play_forget(struct play *play)
{
    FOR_EACH (struct track, track, &play->tracks)
        track_clear(track);
    list_free(&play->tracks);
    FOR_EACH (struct stretch_of_setup, stretch, &play->setups)
        json_decref(stretch->setup);
    list_free(&play->setups);
    json_decref(play->encounters);
    json_decref(play->marks);
    json_decref(play->fights);
    json_decref(play->releases);
    json_decref(play->refusals);
}

const char *play_source_name(const struct play *play)
{
    return path_name(play->source);
}

const json_t *play_setup_at(const struct play *play, double time_s)
{
    const json_t *setup = NULL;
    FOR_EACH (const struct stretch_of_setup, stretch, &play->setups)
        if (!setup || stretch->from_s < time_s)
            setup = stretch->setup;
    return setup;
}

size_t records_from(const json_t *records, double time_s)
{
    size_t low = 0;
    for (size_t high = json_array_size(records); low < high;) {
        size_t middle = low + (high - low) / 2;
        if (json_get_number(json_array_get(records, middle), "time") < time_s)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static int by_play(const void *left, const void *right)
{
    const struct stored_level *a = *(const struct stored_level *const *)left;
    const struct stored_level *b = *(const struct stored_level *const *)right;
    int order = strcmp(a->world, b->world);
    if (!order)
        order = strcmp(a->play, b->play);
    if (!order)
        order = (a->number > b->number) - (a->number < b->number);
    /* A level that had no frame leaves its number to the next. */
    return order ? order : (a->samples > 0) - (b->samples > 0);
}

static int by_beginning(const void *left, const void *right)
{
    const struct play *a = *(const struct play *const *)left;
    const struct play *b = *(const struct play *const *)right;
    int order = strcmp(a->first->began, b->first->began);
    /* The daemon's files are named by a finer clock. */
    if (!order)
        order = strcmp(play_source_name(a), play_source_name(b));
    return order ? order : by_play(&a->first, &b->first);
}

static bool is_of(const struct play *play, const struct stored_level *level)
{
    const struct stored_level *first = play->levels.items[0];
    return !play->keeps_game_time && text_equal(first->world, level->world) &&
           text_equal(first->play, level->play);
}

static void add_level(struct play *play, struct stored_level *level, const struct records *records)
{
    list_push(&play->levels, level);
    if (play->first || !level->samples)
        return;
    uint32_t file = level->lines.items[0].file;
    play->first = level;
    play->source = ((const struct folder_file *)records->files.items[file])->path;
    play->argument = records->arguments.items[file];
}

static void play_free(struct play *play)
{
    list_release(&play->levels);
    free(play);
}

void plays_find(struct records *records, bool by_level, struct list *plays)
{
    struct play *play = NULL;
    if (records->levels.count)
        qsort(records->levels.items, records->levels.count, sizeof(void *), by_play);
    FOR_EACH (struct stored_level, level, &records->levels) {
        if (!play || !is_of(play, level)) {
            play = list_add(plays, sizeof *play);
            play->keeps_game_time = by_level;
        }
        add_level(play, level, records);
    }
    for (size_t i = plays->count; i-- > 0;)
        if (!((struct play *)plays->items[i])->first)
            play_free(list_take(plays, i));
    if (plays->count)
        qsort(plays->items, plays->count, sizeof *plays->items, by_beginning);
}

void plays_free(struct list *plays)
{
    FOR_EACH (struct play, play, plays)
        play_free(play);
    list_release(plays);
}
