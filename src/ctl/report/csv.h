/* Records as a table for a spreadsheet. Zero it, and set `type`. */
#ifndef CTL_REPORT_CSV_H
#define CTL_REPORT_CSV_H

#include "config/daemon_keys.h"
#include "ctl/common/ctl.h"

struct csv {
    enum record_type type;
    bool decimal_comma;  /* and so, semicolons between cells */
    bool beyond_ascii;   /* Excel reads such a file rightly only with a byte-order mark */
    struct list members; /* a table of the columns that the game or the config names */
};

/* The columns of each type, separated by spaces. "key.*" is one column for each of its members. */
extern const char *const csv_columns[];

/* Every record must be surveyed before the header is written. */
void csv_survey(struct csv *csv, const json_t *record);
void csv_write_header(const struct csv *csv, FILE *out);
void csv_write_row(const struct csv *csv, const json_t *record, FILE *out);
void csv_free(struct csv *csv);

#endif
