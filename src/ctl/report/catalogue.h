/*
 * Where each record of some telemetry files lies. Files may overlap and come in any order, so
 * records are read through this, each once and in the order of time.
 */
#ifndef CTL_REPORT_CATALOGUE_H
#define CTL_REPORT_CATALOGUE_H

#include "config/daemon_keys.h"
#include "director/base/array.h"
#include "director/base/text.h"
#include "platform/folder.h"

/* One line of a file. It is small, since there is one for each record. */
struct stored_line {
    double time_s;
    uint64_t identity;
    int64_t offset;
    uint32_t file;
    uint16_t run; /* which unbroken telling of its level it is part of */
    uint8_t type;
    bool has_id : 1, is_open : 1; /* one with an id replaces the earlier ones */
};

/* The records of one epoch of one world. */
struct stored_level {
    char key[2 * NAME_SIZE];
    char world[NAME_SIZE + 1], epoch[NAME_SIZE], play[NAME_SIZE];
    int number;                            /* in its play */
    char began[WORD_SIZE], end[WORD_SIZE]; /* the `utc` of its earliest sample, and its latest */
    size_t samples;
    ARRAY_OF(struct stored_line) lines;
    uint16_t runs;
};

/* Zero it. */
struct catalogue {
    struct list levels;   /* a table */
    struct list in_order; /* the same, as the files first told of them */
};

/* What a file turned out to hold. */
struct file_survey {
    long sound, damaged, first_damaged, frames;
    double format;
};

/* Adds the file as far as it reached when it was listed. False sets errno. */
bool catalogue_add(struct catalogue *catalogue, const struct folder_file *file, uint32_t index,
                   struct file_survey *survey);
/* Drops the lines that repeat or are replaced, and sorts the rest by time. */
void catalogue_settle(struct catalogue *catalogue);
void catalogue_free(struct catalogue *catalogue);

#endif
