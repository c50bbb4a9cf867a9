/* Telemetry gathered for a report: each play, and each player's way through it. */
#ifndef CTL_REPORT_PLAYS_H
#define CTL_REPORT_PLAYS_H

#include "ctl/report/records.h"
#include "telemetry/score.h"

/* A stretch in which a player's load was up, or that ended in a death. */
struct episode {
    double from_s, to_s, time_s; /* the last is the time of its worst moment */
    double load, defenses_before;
    bool died;
    json_t *worst; /* the sample, or the mark of the death */
};

struct track {
    char player[ID_SIZE];
    struct tally tally;
    struct list episodes;
    json_t *windows; /* their records */
    json_t *samples; /* thinned */
    size_t stride, seen;
    struct list encounters; /* the play's, that have this player */
    double highest_load;

    double calm_s, calm_defenses;
    double life_lost; /* since the last death */
    bool in_episode;
};

/* A config and a map, and the play's time from which they were in force. */
struct stretch_of_setup {
    double from_s;
    json_t *setup;
};

/* Its records are in the play's time, and their ids are unique across its levels. */
struct play {
    const struct stored_level *first; /* that has a sample */
    struct list levels;               /* of struct stored_level, which it borrows */
    const char *source;               /* the first file that told of it */
    int argument;                     /* which one named that file */
    bool keeps_game_time;             /* it is one level, taken by itself */

    struct span span_s;
    struct list setups;
    json_t *encounters, *marks, *refusals; /* in the order of time */
    json_t *fights;                        /* an object, by id, so each group's is there once */
    json_t *releases;   /* each that directed it, with the time of its first sample */
    struct list tracks; /* a table */
};

/* Appends the plays that have any sample, the earliest first, with only their first members set. */
void plays_find(struct records *records, bool by_level, struct list *plays);
/*
 * Reads the rest of one. `stride` is the least number of samples for each point of a curve. Each
 * mesh that its setups name is added to `meshes`. False after a message.
 */
bool play_read(struct play *play, struct records *records, size_t stride, json_t *meshes);
/* Frees what play_read gathered. */
void play_forget(struct play *play);
void plays_free(struct list *plays);

/* Its first file, without the folder. */
const char *play_source_name(const struct play *play);
/* May be NULL. */
const json_t *play_setup_at(const struct play *play, double time_s);
/* The index of the first of some records, which are in order, that is not before this time. */
size_t records_from(const json_t *records, double time_s);

#endif
