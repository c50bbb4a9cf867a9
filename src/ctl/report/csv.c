#include "ctl/report/csv.h"

#include "ctl/report/spreadsheet.h"
#include "json/json_dump.h"
#include "util/utf8.h"

#define COMMON "world epoch time utc "
#define RELEASE " release play level play_time"
#define SPOT "pos.x pos.y pos.z area place"

/* Scripts depend on this order. A new column goes last before those that end in ".*". */
const char *const csv_columns[] = {
    [RECORD_SAMPLE] =
        COMMON "player group state phase intensity target_intensity tension threat "
               "defenses budget notoriety load elapsed_s lost peak_load fought " SPOT RELEASE
               " rest threat_by.* resources.* tracks.*",
    [RECORD_ENCOUNTER] = COMMON
    "id spawner role subject key why players began duration_s phase paced budget "
    "fitting_threat defenses threat npcs killed peak_load peak_intensity deaths "
    "outcome " SPOT RELEASE " target_intensity peak_threat reinforcements by_turns reinforces "
    "strength scaled scales_key lost by_player track allied_threat spent.* archetypes.* lost_to.*",
    [RECORD_VERDICT] = COMMON "first_time count spawner group subject encounter granted reason key "
                              "message threat_asked threat_given spawned recruited" RELEASE,
    [RECORD_MARK] =
        COMMON "kind player label encounter " SPOT RELEASE " cause enemy item name meant_for owner",
    [RECORD_WINDOW] = COMMON "player group began kind peak_load " SPOT RELEASE " asked",
    [RECORD_FIGHT] =
        COMMON "id player group began duration_s target_intensity peak_intensity outcome" RELEASE,
};

struct column {
    char path[2 * NAME_SIZE];
};

/* Leaves the next name of the list in `name`. False at the end. */
static bool next_name(const char **list, char name[WORD_SIZE])
{
    size_t length = strcspn(*list, " ");
    text_copy(name, length + 1, *list);
    *list += length + ((*list)[length] == ' ');
    return length > 0;
}

static bool is_beyond_ascii(const char *text)
{
    while (text && *text && !(*text & 0x80))
        text++;
    return text && *text;
}

static bool holds_more_than_ascii(const json_t *json)
{
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)json, key, value)
        if (is_beyond_ascii(key) || holds_more_than_ascii(value))
            return true;
    for (size_t i = 0; i < json_array_size(json); i++)
        if (holds_more_than_ascii(json_array_get(json, i)))
            return true;
    return is_beyond_ascii(json_string_value(json));
}

void csv_survey(struct csv *csv, const json_t *record)
{
    char name[WORD_SIZE];
    csv->beyond_ascii = csv->beyond_ascii || holds_more_than_ascii(record);
    for (const char *list = csv_columns[csv->type]; next_name(&list, name);) {
        const char *member;
        json_t *value;
        if (!text_ends_with(name, ".*"))
            continue;
        *strchr(name, '.') = '\0';
        json_object_foreach (json_object_get(record, name), member, value) {
            struct column column;
            TEXT_FORMAT(column.path, "%s.%s", name, member);
            TABLE_ENSURE(&csv->members, struct column, path, column.path);
        }
    }
}

static void write_text(const char *raw, FILE *out)
{
    size_t size = strlen(raw) * strlen("\\x00") + WORD_SIZE;
    char *text = alloc_resize(NULL, size);
    utf8_printable(text, size, raw);
    bool quoted = strpbrk(text, ",;\"");
    if (quoted)
        putc('"', out);
    if (spreadsheet_would_convert(text))
        putc('\'', out);
    for (const char *at = text; *at; at++) {
        /* A spreadsheet that splits on the other separator ignores the quotes. */
        if (at > text && strchr(",;", at[-1]) && strchr("=+-@", *at))
            putc('\'', out);
        if (*at == '"')
            putc('"', out);
        putc(*at, out);
    }
    if (quoted)
        putc('"', out);
    free(text);
}

/* A name with a comma is quoted, so that it cannot be read as two. */
static void dump_names(struct dump *cell, const json_t *names)
{
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        dump_raw(cell, i ? ", " : "");
        if (name && !strpbrk(name, ",\""))
            dump_raw(cell, name);
        else
            dump_json(cell, json_array_get(names, i));
    }
}

static void write_list(const json_t *list, FILE *out)
{
    struct dump cell = {0};
    if (json_is_object(json_array_get(list, 0)))
        dump_json(&cell, list);
    else
        dump_names(&cell, list);
    dump_bytes(&cell, "", 1);
    write_text(cell.text, out);
    free(cell.text);
}

static void write_value(const struct csv *csv, const json_t *value, FILE *out)
{
    char text[NAME_SIZE];
    if (json_is_number(value)) {
        TEXT_FORMAT(text, "%.15g", json_number_value(value));
        if (csv->decimal_comma && strchr(text, '.'))
            *strchr(text, '.') = ',';
        fputs(text, out);
    } else if (json_is_boolean(value)) {
        fputs(json_is_true(value) ? "true" : "false", out);
    } else if (json_is_string(value)) {
        write_text(json_string_value(value), out);
    } else if (json_is_array(value)) {
        write_list(value, out);
    }
}

/* A NULL record gives the heading. */
static void write_cell(const struct csv *csv, const json_t *record, const char *path, FILE *out)
{
    char key[WORD_SIZE];
    size_t length = strcspn(path, ".");
    text_copy(key, length + 1, path);
    const json_t *value = json_object_get(record, key);
    if (!record)
        write_text(path, out);
    else
        write_value(csv, path[length] ? json_object_get(value, path + length + 1) : value, out);
}

void csv_write_row(const struct csv *csv, const json_t *record, FILE *out)
{
    char separator = csv->decimal_comma ? ';' : ',';
    char name[WORD_SIZE];
    size_t cells = 0;
    for (const char *list = csv_columns[csv->type]; next_name(&list, name);) {
        if (!text_ends_with(name, ".*")) {
            if (cells++)
                putc(separator, out);
            write_cell(csv, record, name, out);
            continue;
        }
        FOR_EACH (const struct column, column, &csv->members) {
            if (strncmp(column->path, name, strlen(name) - 1) == 0) {
                putc(separator, out);
                write_cell(csv, record, column->path, out);
            }
        }
    }
    putc('\n', out);
}

void csv_write_header(const struct csv *csv, FILE *out)
{
    if (csv->beyond_ascii)
        fputs(UTF8_BYTE_ORDER_MARK, out);
    csv_write_row(csv, NULL, out);
}

void csv_free(struct csv *csv)
{
    list_free(&csv->members);
}
