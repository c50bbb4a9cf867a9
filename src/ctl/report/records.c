#include "ctl/report/records.h"

#include <ctype.h>
#include <errno.h>

#include "lib/release.h"
#include "platform/file.h"
#include "storage/telemetry_files.h"
#include "telemetry/sink.h"
#include "util/utf8.h"

/* A prefix of a record's `utc`, so that the two can be compared as text. */
static bool read_date(const struct ctl *ctl, const char *flag, char date[WORD_SIZE])
{
    static const char shape[] = "9999-19-39T29:59:59";
    const char *text = ctl_flag(ctl, flag);
    if (!text)
        return true;
    size_t length = strlen(text) - text_ends_with(text, "Z");
    bool sound = length == 10 || length == 16 || length == 19;
    for (size_t i = 0; sound && i < length; i++) {
        date[i] = text[i];
        if (date[i] == ' ')
            date[i] = 'T';
        sound = isdigit(shape[i]) ? date[i] >= '0' && date[i] <= shape[i] : date[i] == shape[i];
    }
    return sound || !ctl_misuse(ctl,
                                "--%s takes a date in UTC, as 2031-05-17 or 2031-05-17T14:30, "
                                "not \"%s\"",
                                flag, text);
}

static bool find_in_state(struct records *records, struct ctl *ctl, const char *world)
{
    char state[FOLDER_PATH_SIZE];
    char path[FOLDER_PATH_SIZE];
    size_t before = records->files.count;
    if (!ctl_state_folder(ctl, state))
        return false;
    TEXT_FORMAT(path, "%s/" TELEMETRY_FOLDER "/%s", state, world);
    folder_list(path, TELEMETRY_SUFFIX, &records->files);
    if (records->files.count > before)
        return true;
    if (world[0])
        return !ctl_fail("\"%s\" is not a telemetry file, and %s has no telemetry of such a world",
                         world, state);
    return !ctl_fail("%s has no telemetry yet; play first, or name another folder with --state",
                     state);
}

static bool find_files(struct records *records, struct ctl *ctl, const char *argument)
{
    size_t before = records->files.count;
    bool exists = file_exists(argument);
    folder_list(argument, TELEMETRY_SUFFIX, &records->files);
    if (records->files.count == before && world_id_is_valid(argument) &&
        !text_ends_with(argument, TELEMETRY_SUFFIX))
        return find_in_state(records, ctl, argument);
    if (!exists)
        return !ctl_fail("cannot read %s: %s", argument, strerror(ENOENT));
    return records->files.count > before ||
           !ctl_fail("%s is not a telemetry file, nor a folder with " TELEMETRY_SUFFIX " files",
                     argument);
}

static void note_latest(void *context, const struct stored_record *record)
{
    char(*latest)[WORD_SIZE] = context;
    const char *utc = json_get_text(record->json, "utc");
    if (record->type == RECORD_SAMPLE && strcmp(utc, latest[0]) >= 0) {
        TEXT_SET(latest[0], utc);
        TEXT_SET(latest[1], json_get_text(record->json, "epoch"));
    }
}

int records_open(struct records *records, struct ctl *ctl)
{
    *records = (struct records){.player = ctl_flag(ctl, "player")};
    if (!time_range_read(ctl, &records->span_s) || !read_date(ctl, "since", records->since) ||
        !read_date(ctl, "until", records->until))
        return EXIT_USAGE;
    if (!ctl->count && !find_in_state(records, ctl, ""))
        return EXIT_FAILURE;
    for (int i = 0; i < ctl->count; i++)
        if (!find_files(records, ctl, ctl->arguments[i]))
            return EXIT_FAILURE;
    const char *epoch = ctl_flag(ctl, "epoch");
    char latest[2][WORD_SIZE] = {"", ""};
    bool wants_last = epoch && text_equal(epoch, "last");
    if (wants_last && !records_read(records, note_latest, latest))
        return EXIT_FAILURE;
    TEXT_SET(records->epoch, wants_last ? latest[1] : epoch);
    return 0;
}

void records_close(struct records *records)
{
    list_free(&records->files);
}

/* The state of reading one file. */
struct pass {
    const struct records *records;
    void (*take)(void *context, const struct stored_record *record);
    void *context;
    struct stored_record record;
    long sound, damaged, first_damaged, frames;
    double format;
};

static void take_line(struct pass *pass, const char *line, long number)
{
    line += utf8_mark_length(line);
    if (!line[strspn(line, " \t\r\n")])
        return;
    json_t *json = json_loads(line, 0, NULL);
    int type = text_index(record_type_words, json_get_text(json, "type"));
    const char *epoch = json_get_text(json, "epoch");
    pass->format = greater(pass->format, json_get_number(json, "format"));
    if (json_object_get(json, "type") && epoch[0])
        pass->sound++;
    else if (json_object_get(json, "time"))
        pass->frames++;
    /* A last line with no end is one that the daemon was still writing. */
    else if (strchr(line, '\n') && !pass->damaged++)
        pass->first_damaged = number;
    if (type >= 0 && epoch[0] && pass->format <= TELEMETRY_FORMAT &&
        (!pass->records->epoch[0] || text_equal(epoch, pass->records->epoch))) {
        json_put_text(json, RELEASE_KEY, release_of(json));
        pass->record.type = (enum record_type)type;
        pass->record.json = json;
        pass->take(pass->context, &pass->record);
    }
    json_decref(json);
}

/* One bad file among many playtests is skipped, with a message. */
static bool judge_file(const struct pass *pass, const char *path)
{
    const struct records *records = pass->records;
    bool unusable =
        pass->format > TELEMETRY_FORMAT || (!pass->sound && pass->frames + pass->damaged);
    if (records->warned)
        return true;
    if (pass->format > TELEMETRY_FORMAT)
        ctl_fail("%s is in format %g, of a later release", path, pass->format);
    else if (unusable && pass->frames)
        ctl_fail("%s holds frames, not telemetry; `directorctl replay FILE --telemetry OUT.jsonl` "
                 "turns them into telemetry",
                 path);
    else if (unusable)
        ctl_fail("%s is not telemetry in JSON Lines and UTF-8", path);
    else if (pass->damaged)
        ctl_fail("%s:%ld: a damaged line is left out (%ld in all)", path, pass->first_damaged,
                 pass->damaged);
    return !unusable || records->files.count > 1;
}

static bool read_file(struct pass pass, const struct folder_file *file, size_t index)
{
    FILE *in = fopen(file->path, "r");
    if (!in) /* the daemon may have pruned it since */
        return errno == ENOENT || !ctl_fail("cannot read %s: %s", file->path, strerror(errno));
    char *line = NULL;
    size_t room = 0;
    double left_bytes = file->bytes;
    ssize_t length;
    pass.record.file = file->path;
    for (long number = 1; (length = getline(&line, &room, in)) >= 0; number++) {
        if ((left_bytes -= (double)length) < 0)
            break;
        pass.record.place = ((json_int_t)index << 40) + number;
        take_line(&pass, line, number);
    }
    free(line);
    bool read = !ferror(in) || !ctl_fail("cannot read %s: %s", file->path, strerror(errno));
    fclose(in);
    return read && judge_file(&pass, file->path);
}

bool records_read(struct records *records,
                  void (*take)(void *context, const struct stored_record *record), void *context)
{
    struct pass pass = {.records = records, .take = take, .context = context};
    FOR_EACH (const struct folder_file, file, &records->files)
        if (!read_file(pass, file, file_index))
            return false;
    records->warned = true;
    return true;
}

json_t *record_excerpt(const json_t *record, const char *const *keys, size_t count)
{
    json_t *excerpt = json_object();
    for (size_t i = 0; i < count; i++)
        json_object_set(excerpt, keys[i], json_object_get(record, keys[i]));
    return excerpt;
}

bool encounter_has_player(const json_t *encounter, const char *player)
{
    const json_t *players = json_object_get(encounter, "players");
    for (size_t i = 0; i < json_array_size(players); i++) {
        const char *id = json_string_value(json_array_get(players, i));
        if (id && text_equal(id, player))
            return true;
    }
    return false;
}

bool records_select(const struct records *records, const struct stored_record *record)
{
    const json_t *json = record->json;
    const char *utc = json_get_text(json, "utc");
    const char *player = json_get_text(json, "player");
    struct span lasted = {json_get_number(json, "time"), json_get_number(json, "time")};
    if (record->type == RECORD_SETUP)
        return true;
    if (record->type == RECORD_ENCOUNTER) {
        lasted.low = json_get_number(json, "began");
        lasted.high = lasted.low + json_get_number(json, "duration_s");
        if (records->player && !encounter_has_player(json, records->player))
            return false;
    }
    return lasted.high >= records->span_s.low && lasted.low <= records->span_s.high &&
           strcmp(utc, records->since) >= 0 &&
           strncmp(utc, records->until, strlen(records->until)) <= 0 &&
           (!records->player || !player[0] || text_equal(player, records->player));
}
