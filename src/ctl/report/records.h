/* Finding and reading stored telemetry, for `export` and `report`. */
#ifndef CTL_REPORT_RECORDS_H
#define CTL_REPORT_RECORDS_H

#include "config/daemon_keys.h"
#include "ctl/common/time_range.h"

#define RECORDS_ARGUMENTS "[WORLD|FILE|FOLDER ...]"
#define RECORDS_FLAGS \
    TIME_RANGE_FLAGS, \
        {"since", "DATE", "from this moment in UTC, as 2031-05-17 or 2031-05-17T14:30"}, \
        {"until", "DATE", "until the end of this day or minute, written as for --since"}, \
    { \
        "player", "ID", "only what concerns this player" \
    }

struct records {
    struct list files; /* of struct folder_file */
    struct span span_s;
    char epoch[WORD_SIZE], since[WORD_SIZE], until[WORD_SIZE];
    const char *player;
    bool warned;
};

struct stored_record {
    enum record_type type;
    json_t *json; /* good for the call, unless a reference is taken */
    const char *file;
    json_int_t place; /* the same on each reading, and no other record's */
};

/* Finds the files that the arguments name. Returns 0, or the exit status to end with. */
int records_open(struct records *records, struct ctl *ctl);
void records_close(struct records *records);

/*
 * Gives each record of the chosen epoch, with its release named. A file is read as far as it
 * reached when it was found, so two readings agree while a game goes on. False after a message.
 */
bool records_read(struct records *records,
                  void (*take)(void *context, const struct stored_record *record), void *context);
/* Whether the flags of time and player let it through. */
bool records_select(const struct records *records, const struct stored_record *record);

/* A new object with only these keys of the record. */
json_t *record_excerpt(const json_t *record, const char *const *keys, size_t count);
bool encounter_has_player(const json_t *encounter, const char *player);

#endif
