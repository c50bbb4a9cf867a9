#include "ctl/report/moments.h"

#include "ctl/report/causes.h"

/* In the order of how bad they are. */
enum moment_kind { MOMENT_PEAK, MOMENT_TRICKLE, MOMENT_RELENTLESS, MOMENT_FLOOD, MOMENT_DEATH };

static const char *const kind_words[] = {"peak", "trickle", "relentless", "flood", "death"};
static const char *const titles[] = {"A fight within bounds", "Three minutes with no real fight",
                                     "Three minutes without a rest", "Overwhelmed", "Died"};

struct moment {
    enum moment_kind kind;
    size_t play;
    const struct track *track;
    const struct episode *episode; /* NULL for a window */
    struct span span_s;
    double time_s, load;
    const json_t *location; /* a record that has one */
};

/* What is kept of a moment once its play is forgotten. */
struct written_moment {
    enum moment_kind kind;
    double load;
    size_t order;
    json_t *json;
};

static void add_moment(struct list *moments, struct moment moment)
{
    *(struct moment *)list_add(moments, sizeof moment) = moment;
}

static void gather(struct list *moments, size_t play, const struct track *track)
{
    FOR_EACH (const struct episode, episode, &track->episodes) {
        enum moment_kind kind = episode->load > SCORE_FLOOD_LOAD ? MOMENT_FLOOD : MOMENT_PEAK;
        add_moment(moments, (struct moment){.kind = episode->died ? MOMENT_DEATH : kind,
                                            .play = play,
                                            .track = track,
                                            .episode = episode,
                                            .span_s = {episode->from_s, episode->to_s},
                                            .time_s = episode->time_s,
                                            .load = episode->load,
                                            .location = episode->worst});
    }
    for (size_t i = 0; i < json_array_size(track->windows); i++) {
        const json_t *window = json_array_get(track->windows, i);
        int kind = text_index(window_words, json_get_text(window, "kind"));
        double time_s = json_get_number(window, "time");
        if (kind == WINDOW_TRICKLE || kind == WINDOW_RELENTLESS)
            add_moment(
                moments,
                (struct moment){.kind = kind == WINDOW_TRICKLE ? MOMENT_TRICKLE : MOMENT_RELENTLESS,
                                .play = play,
                                .track = track,
                                .span_s = {json_get_number(window, "began"), time_s},
                                .time_s = time_s,
                                .load = json_get_number(window, "peak_load"),
                                .location = window});
    }
}

static int worst_first(const void *left, const void *right)
{
    const struct written_moment *a = *(const struct written_moment *const *)left;
    const struct written_moment *b = *(const struct written_moment *const *)right;
    if (a->kind != b->kind)
        return a->kind > b->kind ? -1 : 1;
    if (a->load != b->load)
        return (a->load > b->load) == (a->kind != MOMENT_TRICKLE) ? -1 : 1;
    return a->order < b->order ? -1 : 1;
}

/* A window of three minutes has none. */
static const char *place_of(const struct moment *moment)
{
    return moment->episode ? json_get_text(moment->location, "place") : "";
}

static const char *title_of(enum moment_kind kind, bool as_asked)
{
    if (as_asked && kind == MOMENT_FLOOD)
        return "A hard fight that the story asked for";
    if (as_asked && kind == MOMENT_TRICKLE)
        return "Three gentle minutes that the story asked for";
    return titles[kind];
}

static json_t *write_moment(const struct moment *moment, const struct play *play)
{
    const char *place = place_of(moment);
    struct inquiry inquiry = {.play = play,
                              .track = moment->track,
                              .player = moment->track->player,
                              .span_s = {moment->span_s.low, moment->time_s},
                              .encounters = json_array(),
                              .causes = json_array()};
    if (moment->kind == MOMENT_TRICKLE)
        causes_of_quiet(&inquiry, moment->location);
    else
        causes_of_pressure(&inquiry, moment->episode);

    char title[MESSAGE_SIZE];
    TEXT_FORMAT(title, "%s%s%s", title_of(moment->kind, inquiry.as_asked), place[0] ? " at " : "",
                place);
    json_t *out = json_object();
    json_put_number(out, "play", (double)moment->play);
    json_put_text(out, "player", moment->track->player);
    json_put_number(out, "time", moment->time_s);
    json_put_number(out, "from", moment->span_s.low);
    json_put_number(out, "to", moment->span_s.high);
    json_put_text(out, "kind", kind_words[moment->kind]);
    json_put_text(out, "title", title);
    json_put_number(out, "load", moment->load);
    json_put_text(out, "place", place);
    json_object_set(out, "pos", json_object_get(moment->location, "pos"));
    json_put_text(out, "area", json_get_text(moment->location, "area"));
    json_put(out, "encounters", inquiry.encounters);
    json_put(out, "causes", inquiry.causes);
    return out;
}

void moments_add(struct list *moments, const struct play *play, size_t index)
{
    struct list found = {0};
    FOR_EACH (const struct track, track, &play->tracks)
        gather(&found, index, track);
    FOR_EACH (const struct moment, moment, &found) {
        struct written_moment *written = list_add(moments, sizeof *written);
        *written = (struct written_moment){moment->kind, moment->load, moments->count,
                                           write_moment(moment, play)};
    }
    list_free(&found);
}

json_t *moments_rank(struct list *moments)
{
    json_t *out = json_array();
    if (moments->count)
        qsort(moments->items, moments->count, sizeof *moments->items, worst_first);
    FOR_EACH (const struct written_moment, moment, moments)
        json_array_append_new(out, moment->json);
    list_free(moments);
    return out;
}
