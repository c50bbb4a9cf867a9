#include "ctl/common/outfile.h"
#include "ctl/report/csv.h"
#include "ctl/report/records.h"

struct export
{
    struct records records;
    bool all_types, as_csv;
    const char *place; /* may be NULL */
    struct csv csv;
    json_t *finals; /* for each encounter, the place of its last record */
    size_t rows;
    FILE *out;
};

static const char *name_encounter(char name[PATH_SIZE], const json_t *encounter)
{
    text_format(name, PATH_SIZE, "%s/%s/%s", json_get_text(encounter, "world"),
                json_get_text(encounter, "epoch"), json_get_text(encounter, "id"));
    return name;
}

static bool is_wanted(const struct export *export, const struct stored_record *record)
{
    return (export->all_types || record->type == export->csv.type) &&
           records_select(&export->records, record) &&
           (!export->place || record->type == RECORD_SETUP ||
            text_equal(export->place, json_get_text(record->json, "place")));
}

static void survey(void *context, const struct stored_record *record)
{
    struct export *export = context;
    char name[PATH_SIZE];
    if (record->type == RECORD_ENCOUNTER)
        json_put(export->finals, name_encounter(name, record->json), json_integer(record->place));
    if (export->as_csv && is_wanted(export, record))
        csv_survey(&export->csv, record->json);
}

static void write_record(void *context, const struct stored_record *record)
{
    struct export *export = context;
    char name[PATH_SIZE];
    if (!is_wanted(export, record) ||
        (record->type == RECORD_ENCOUNTER &&
         json_integer_value(json_object_get(export->finals, name_encounter(name, record->json))) !=
             record->place))
        return;
    export->rows += record->type != RECORD_SETUP;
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
            ctl, "--type takes samples, encounters, verdicts, marks or windows, not \"%s\"", type);
    export->csv.type = (enum record_type)index;
    return true;
}

static bool write_all(struct export *export, const char *name)
{
    struct outfile file;
    if (!records_read(&export->records, survey, export) || !outfile_open(&file, name))
        return false;
    export->out = file.stream;
    if (export->as_csv)
        csv_write_header(&export->csv, file.stream);
    if (!outfile_close(&file, records_read(&export->records, write_record, export)))
        return false;
    if (!export->rows)
        ctl_fail("no record matches");
    return true;
}

static int run(struct ctl *ctl)
{
    struct export export = {.place = ctl_flag(ctl, "place"), .finals = json_object()};
    int status = read_form(&export, ctl) ? records_open(&export.records, ctl) : EXIT_USAGE;
    if (!status && !write_all(&export, ctl_flag(ctl, "out")))
        status = EXIT_FAILURE;
    records_close(&export.records);
    csv_free(&export.csv);
    json_decref(export.finals);
    return status;
}

static const struct flag flags[] = {
    {"type", "TYPE", "samples, encounters, verdicts, marks or windows (for csv, default: samples)"},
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
