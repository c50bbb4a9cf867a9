#include "ctl/common/outfile.h"
#include "ctl/report/csv.h"
#include "ctl/report/records.h"

struct export
{
    struct records records;
    bool all_types, as_csv;
    const char *place; /* may be NULL */
    struct csv csv;
    size_t rows;
    FILE *out;
};

static bool is_wanted(const struct export *export, const struct stored_record *record)
{
    return records_select(&export->records, record) &&
           (!export->place || record->type == RECORD_SETUP ||
            text_equal(export->place, json_get_text(record->json, "place")));
}

static void survey(void *context, const struct stored_record *record)
{
    struct export *export = context;
    if (!is_wanted(export, record))
        return;
    export->rows += record->type != RECORD_SETUP;
    if (export->as_csv)
        csv_survey(&export->csv, record->json);
}

static void write_record(void *context, const struct stored_record *record)
{
    struct export *export = context;
    if (!is_wanted(export, record))
        return;
    if (export->as_csv)
        csv_write_row(&export->csv, record->json, export->out);
    else
        outfile_put_line(export->out, record->json);
}

static bool read_form(struct export *export, const struct ctl *ctl)
{
    const char *format = ctl_flag(ctl, "format");
    const char *out = ctl_flag(ctl, "out");
    const char *type = ctl_flag(ctl, "type");
    if (!format)
        format = ctl->json || (out && text_ends_with(out, ".jsonl")) ? "jsonl" : "csv";
    export->as_csv = text_equal(format, "csv");
    export->csv.decimal_comma = ctl_flag(ctl, "decimal-comma");
    if (!export->as_csv && !text_equal(format, "jsonl"))
        return !ctl_misuse(ctl, "--format takes csv or jsonl, not \"%s\"", format);
    export->all_types = !type && !export->as_csv;
    char word[WORD_SIZE];
    TEXT_SET(word, type ? type : record_type_words[RECORD_SAMPLE]);
    if (text_ends_with(word, "s"))
        word[strlen(word) - 1] = '\0';
    int index = text_index(record_type_words, word);
    if (index <= RECORD_SETUP)
        return !ctl_misuse(
            ctl, "--type takes samples, encounters, fights, verdicts, marks or windows, not \"%s\"",
            type);
    export->csv.type = (enum record_type)index;
    return true;
}

static bool read_all(struct export *export, record_taker *take)
{
    int type = export->all_types ? -1 : (int)export->csv.type;
    FOR_EACH (const struct stored_level, level, &export->records.levels) {
        /* Without columns to find, the survey only has to find that something matches. */
        if (take == survey && !export->as_csv && export->rows)
            break;
        if (!records_read(&export->records, level, type, take, export))
            return false;
    }
    return true;
}

static bool write_all(struct export *export, const char *name)
{
    struct outfile file;
    if (!read_all(export, survey))
        return false;
    if (!export->rows)
        return !ctl_fail("no record matches, so nothing is written");
    if (!outfile_open(&file, name))
        return false;
    export->out = file.stream;
    if (export->as_csv)
        csv_write_header(&export->csv, file.stream);
    return outfile_close(&file, read_all(export, write_record));
}

static int run(struct ctl *ctl)
{
    struct export export = {.place = ctl_flag(ctl, "place")};
    int status = read_form(&export, ctl) ? records_open(&export.records, ctl) : EXIT_USAGE;
    if (!status && !write_all(&export, ctl_flag(ctl, "out")))
        status = EXIT_FAILURE;
    records_close(&export.records);
    csv_free(&export.csv);
    return status;
}

static const struct flag flags[] = {
    {"type", "TYPE",
     "samples, encounters, fights, verdicts, marks or windows (for csv, default: samples)"},
    {"format", "FORMAT", "csv or jsonl (default: by the name of --out, else csv)"},
    {"out", "FILE", "where to write (default: standard output)"},
    {"decimal-comma", NULL, "write 0,5 and put semicolons between cells"},
    {"place", "NAME", "only what happened at this site or region"},
    RECORDS_FLAGS,
    {0},
};

const struct ctl_command export_command = {"export",
                                           RECORDS_ARGUMENTS,
                                           0,
                                           ARGUMENTS_MAX,
                                           "Write stored telemetry as CSV or JSON Lines",
                                           flags,
                                           run};
