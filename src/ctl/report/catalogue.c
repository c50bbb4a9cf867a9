#include "ctl/report/catalogue.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "json/reader.h"
#include "telemetry/sink.h"
#include "util/utf8.h"

enum text_key {
    TEXT_TYPE,
    TEXT_WORLD,
    TEXT_EPOCH,
    TEXT_PLAY,
    TEXT_UTC,
    TEXT_OUTCOME,
    TEXT_ID,
    TEXT_PLAYER,
    TEXT_KEYS
};

/* Those after `player` tell apart the records of one moment that have no id. */
static const char *const text_keys[] = {"type",    "world",   "epoch", "play",  "utc",  "outcome",
                                        "id",      "player",  "kind",  "label", "item", "encounter",
                                        "spawner", "subject", "key",   "group", NULL};

/* What is needed of a record to find its place. */
struct heading {
    const char *texts[TEXT_KEYS];
    uint64_t details;
    double time_s, level, format;
    bool has_time;
};

static uint64_t mixed(uint64_t hash, uint64_t more)
{
    hash = (hash ^ more) * 0x9e3779b97f4a7c15U;
    return hash ^ hash >> 32;
}

static void take_member(struct heading *heading, const char *key, struct token value)
{
    int index = value.kind == TOKEN_STRING ? text_index(text_keys, key) : -1;
    if (index >= TEXT_KEYS) {
        heading->details += mixed(text_hash(value.text), (uint64_t)index);
    } else if (index >= 0) {
        heading->texts[index] = value.text;
    } else if (value.kind == TOKEN_NUMBER && isfinite(value.number)) {
        heading->has_time = heading->has_time || text_equal(key, "time");
        if (text_equal(key, "time"))
            heading->time_s = value.number;
        else if (text_equal(key, "level"))
            heading->level = value.number;
        else if (text_equal(key, "format"))
            heading->format = value.number;
    }
}

/* A line that is not a JSON object gives an empty heading. */
static struct heading read_heading(struct arena *arena, const char *line, size_t length)
{
    const struct heading empty = {.texts = {"", "", "", "", "", "", "", ""}};
    struct heading heading = empty;
    struct reader reader;
    reader_open(&reader, arena, line, length);
    if (!reader_enter_object(&reader))
        return empty;
    for (const char *key; (key = reader_key(&reader));)
        take_member(&heading, key, reader_value(&reader));
    return reader_close(&reader, &(struct fault){0}) ? heading : empty;
}

static struct stored_level *level_for(struct catalogue *catalogue, const struct heading *heading)
{
    char key[2 * NAME_SIZE];
    const char *const *texts = heading->texts;
    TEXT_FORMAT(key, "%s/%s", texts[TEXT_WORLD], texts[TEXT_EPOCH]);
    struct stored_level *level = TABLE_ENSURE(&catalogue->levels, struct stored_level, key, key);
    if (!level->lines.count) {
        list_push(&catalogue->in_order, level);
        TEXT_SET(level->world, texts[TEXT_WORLD]);
        TEXT_SET(level->epoch, texts[TEXT_EPOCH]);
        /* In release 0.1.0, each epoch was a play. */
        TEXT_SET(level->play, texts[texts[TEXT_PLAY][0] ? TEXT_PLAY : TEXT_EPOCH]);
        level->number = (int)clamp(heading->level, 1, INT32_MAX);
    }
    return level;
}

static void note_sample(struct stored_level *level, const char *utc)
{
    if (!level->samples++ || strcmp(utc, level->began) < 0)
        TEXT_SET(level->began, utc);
    if (strcmp(utc, level->end) > 0)
        TEXT_SET(level->end, utc);
}

static void add_line(struct catalogue *catalogue, const struct heading *heading,
                     struct stored_line line)
{
    struct stored_level *level = level_for(catalogue, heading);
    if (level->lines.count) {
        const struct stored_line *last = &level->lines.items[level->lines.count - 1];
        if (last->file != line.file || last->time_s > heading->time_s)
            level->runs++;
    }
    line.run = level->runs;
    line.time_s = heading->time_s;
    line.has_id = heading->texts[TEXT_ID][0] != '\0';
    line.is_open = text_equal(heading->texts[TEXT_OUTCOME], "open");
    uint64_t moment;
    memcpy(&moment, &line.time_s, sizeof moment);
    line.identity =
        mixed(mixed(line.type, text_hash(heading->texts[TEXT_PLAYER])),
              line.has_id ? text_hash(heading->texts[TEXT_ID]) : mixed(heading->details, moment));
    ARRAY_NEXT(&level->lines) = line;
    if (line.type == RECORD_SAMPLE)
        note_sample(level, heading->texts[TEXT_UTC]);
}

static void judge_line(struct file_survey *survey, const struct heading *heading, const char *text,
                       long number)
{
    survey->format = greater(survey->format, heading->format);
    if (heading->texts[TEXT_TYPE][0] && heading->texts[TEXT_EPOCH][0])
        survey->sound++;
    else if (heading->has_time)
        survey->frames++;
    /* A last line with no end is one that the daemon was still writing. */
    else if (text[strspn(text, " \t\r\n")] && strchr(text, '\n') && !survey->damaged++)
        survey->first_damaged = number;
}

bool catalogue_add(struct catalogue *catalogue, const struct folder_file *file, uint32_t index,
                   struct file_survey *survey)
{
    FILE *in = fopen(file->path, "rb");
    if (!in) /* the daemon may have pruned it since */
        return errno == ENOENT;
    struct arena arena = {0};
    char *text = NULL;
    size_t room = 0;
    int64_t offset = 0;
    ssize_t length;
    for (long number = 1;
         (length = getline(&text, &room, in)) >= 0 && (double)(offset + length) <= file->bytes;
         number++, offset += length) {
        arena_rewind(&arena);
        struct heading heading = read_heading(&arena, text, (size_t)length);
        int type = text_index(record_type_words, heading.texts[TEXT_TYPE]);
        judge_line(survey, &heading, text + utf8_mark_length(text), number);
        if (type >= 0 && heading.texts[TEXT_EPOCH][0] && survey->format <= TELEMETRY_FORMAT)
            add_line(catalogue, &heading,
                     (struct stored_line){.offset = offset, .file = index, .type = (uint8_t)type});
    }
    int error = ferror(in) ? errno : 0;
    arena_free(&arena);
    free(text);
    fclose(in);
    errno = error;
    return !error;
}

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

static int by_time(const void *left, const void *right)
{
    const struct stored_line *a = left;
    const struct stored_line *b = right;
    if (a->time_s != b->time_s)
        return ORDER(a->time_s, b->time_s);
    return a->file != b->file ? ORDER(a->file, b->file) : ORDER(a->offset, b->offset);
}

/* Among lines of one identity, the one to keep comes first. */
static int by_identity(const void *left, const void *right)
{
    const struct stored_line *a = left;
    const struct stored_line *b = right;
    if (a->identity != b->identity)
        return ORDER(a->identity, b->identity);
    if (a->time_s == b->time_s && a->is_open != b->is_open)
        return a->is_open ? 1 : -1;
    return a->has_id ? by_time(b, a) : by_time(a, b);
}

/* Equal lines within one run are equal events, such as an override that was sent twice. */
static void settle_level(struct stored_level *level)
{
    struct stored_line *lines = level->lines.items;
    size_t kept = 0;
    qsort(lines, level->lines.count, sizeof *lines, by_identity);
    level->samples = 0;
    for (size_t i = 0; i < level->lines.count; i++) {
        const struct stored_line *first = kept ? &lines[kept - 1] : NULL;
        if (first && first->identity == lines[i].identity &&
            (first->has_id || first->run != lines[i].run))
            continue;
        level->samples += lines[i].type == RECORD_SAMPLE;
        lines[kept++] = lines[i];
    }
    level->lines.count = kept;
    qsort(lines, kept, sizeof *lines, by_time);
}

void catalogue_settle(struct catalogue *catalogue)
{
    FOR_EACH (struct stored_level, level, &catalogue->levels)
        settle_level(level);
}

void catalogue_free(struct catalogue *catalogue)
{
    FOR_EACH (struct stored_level, level, &catalogue->levels)
        free(level->lines.items);
    list_free(&catalogue->levels);
    list_release(&catalogue->in_order);
}
