#include "ctl/report/play_json.h"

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
    return json_pack("{sosososisO}", "id", json_text(track->player), "score",
                     write_tally(&track->tally), "windows", windows, "stride", (int)track->stride,
                     "samples", track->samples);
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

json_t *scores_write(const struct scores *scores)
{
    json_t *out = write_tally(&scores->tally);
    json_t *fights = json_object();
    int due = scores->missing;
    for (int outcome = 0; outcome < FIGHT_OUTCOMES; outcome++) {
        json_put_number(fights, fight_outcome_words[outcome], scores->fights[outcome]);
        due += scores->fights[outcome];
    }
    json_put_number(fights, "missing", scores->missing);
    json_put(out, "fights", fights);
    if (due)
        json_put_number(out, "fidelity", (double)scores->fights[FIGHT_ON_TARGET] / due);
    return out;
}

static void add_scores(struct scores *scores, const struct play *play)
{
    const char *id;
    json_t *fight;
    FOR_EACH (const struct track, track, &play->tracks)
        tally_add(&scores->tally, &track->tally);
    json_object_foreach (play->fights, id, fight) {
        int outcome = text_index(fight_outcome_words, json_get_text(fight, "outcome"));
        if (outcome >= 0)
            scores->fights[outcome]++;
        scores->missing += text_equal(json_get_text(fight, "outcome"), "missing");
    }
}

static void put_tracks(json_t *out, const struct play *play)
{
    json_t *players = json_array();
    json_t *peaks = json_array();
    double highest_load = 0;
    FOR_EACH (const struct track, track, &play->tracks) {
        json_array_append_new(players, write_track(track));
        add_peaks(peaks, track);
        highest_load = greater(highest_load, track->highest_load);
    }
    json_put(out, "players", players);
    json_put(out, "peaks", peaks);
    json_put_number(out, "highest_load", highest_load);
}

static void put_setups(json_t *out, const struct play *play)
{
    json_t *earlier = json_array();
    json_t *setup = NULL;
    FOR_EACH (const struct stretch_of_setup, stretch, &play->setups) {
        if (setup)
            json_array_append_new(earlier,
                                  json_pack("{sfsO}", "until", stretch->from_s, "setup", setup));
        setup = stretch->setup;
    }
    json_put(out, "setup", setup ? json_incref(setup) : json_object());
    json_put(out, "earlier_setups", earlier);
}

static json_t *write_fights(const struct play *play)
{
    json_t *fights = json_array();
    const char *id;
    json_t *fight;
    json_object_foreach (play->fights, id, fight)
        json_array_append(fights, fight);
    return fights;
}

json_t *play_write(const struct play *play, struct scores *of_all)
{
    struct scores scores = {0};
    add_scores(&scores, play);
    add_scores(of_all, play);
    int levels = 0;
    FOR_EACH (const struct stored_level, level, &play->levels)
        levels += level->samples > 0;
    json_t *out = json_object();
    json_put_text(out, "world", play->first->world);
    json_put_text(out, "epoch", play->first->epoch);
    json_put_text(out, "play", play->first->play);
    json_put_number(out, "levels", levels);
    json_put_text(out, "source", play_source_name(play));
    json_put_text(out, "began", play->first->began);
    json_put_number(out, "duration_s", play->span_s.high - play->span_s.low);
    json_put(out, "releases", json_incref(play->releases));
    put_setups(out, play);
    json_put(out, "score", scores_write(&scores));
    put_tracks(out, play);
    json_put(out, "encounters", json_incref(play->encounters));
    json_put(out, "fights", write_fights(play));
    json_put(out, "marks", json_incref(play->marks));
    json_put(out, "supplies", write_supplies(play->marks));
    return out;
}
