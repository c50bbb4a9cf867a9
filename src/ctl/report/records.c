#include "ctl/report/records.h"

#include <ctype.h>
#include <errno.h>

#include "lib/release.h"
#include "platform/file.h"
#include "storage/telemetry_files.h"
#include "storage/world_folder.h"
#include "telemetry/sink.h"
#include "util/utf8.h"

static bool is_on_the_calendar(const char *date)
{
    static const long days[] = {31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    long year = strtol(date, NULL, 10);
    long month = strtol(date + strlen("2031-"), NULL, 10);
    long day = strtol(date + strlen("2031-05-"), NULL, 10);
    long hour = strchr(date, 'T') ? strtol(strchr(date, 'T') + 1, NULL, 10) : 0;
    bool leaps = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    return month >= 1 && month <= 12 && day >= 1 &&
           day <= days[month - 1] - (month == 2 && !leaps) && hour < 24;
}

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
    if (sound && !is_on_the_calendar(date))
        return !ctl_misuse(ctl, "--%s: the calendar has no \"%s\"", flag, text);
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
    char all[FOLDER_PATH_SIZE];
    telemetry_folder(all, state, NULL);
    world_folder_find(all, world, path);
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

/* One bad file among many playtests is skipped, with a message. */
static bool judge_file(const struct file_survey *survey, const char *path, bool is_alone)
{
    bool unusable =
        survey->format > TELEMETRY_FORMAT || (!survey->sound && survey->frames + survey->damaged);
    if (survey->format > TELEMETRY_FORMAT)
        ctl_fail("%s is in format %g, of a later release", path, survey->format);
    else if (unusable && survey->frames)
        ctl_fail("%s holds frames, not telemetry; `directorctl replay FILE --telemetry OUT.jsonl` "
                 "turns them into telemetry",
                 path);
    else if (unusable)
        ctl_fail("%s is not telemetry in JSON Lines and UTF-8", path);
    else if (survey->damaged)
        ctl_fail("%s:%ld: a damaged line is left out (%ld in all)", path, survey->first_damaged,
                 survey->damaged);
    return !unusable || !is_alone;
}

static bool survey_files(struct records *records)
{
    FOR_EACH (const struct folder_file, file, &records->files) {
        struct file_survey survey = {0};
        if (!catalogue_add(&records->catalogue, file, (uint32_t)file_index, &survey))
            return !ctl_fail("cannot read %s: %s", file->path, strerror(errno));
        if (!judge_file(&survey, file->path, records->files.count == 1))
            return false;
    }
    catalogue_settle(&records->catalogue);
    return true;
}

static void choose_levels(struct records *records, const char *epoch, const char *play)
{
    const struct stored_level *latest = NULL;
    FOR_EACH (const struct stored_level, level, &records->catalogue.in_order)
        if (level->samples && (!latest || strcmp(level->end, latest->end) >= 0))
            latest = level;
    if (latest && epoch && text_equal(epoch, "last"))
        epoch = latest->epoch;
    if (latest && play && text_equal(play, "last"))
        play = latest->play;
    FOR_EACH (struct stored_level, level, &records->catalogue.in_order)
        if ((!epoch || text_equal(epoch, level->epoch)) && (!play || text_equal(play, level->play)))
            list_push(&records->levels, level);
}

int records_open(struct records *records, struct ctl *ctl)
{
    *records = (struct records){.player = ctl_flag(ctl, "player")};
    if (!time_range_read(ctl, &records->span_s) || !read_date(ctl, "since", records->since) ||
        !read_date(ctl, "until", records->until))
        return EXIT_USAGE;
    if (records->until[0] && strncmp(records->since, records->until, strlen(records->until)) > 0)
        return ctl_misuse(ctl, "--since is later than --until");
    for (int i = 0; i < ctl->count || i == 0; i++) {
        if (ctl->count ? !find_files(records, ctl, ctl->arguments[i])
                       : !find_in_state(records, ctl, ""))
            return EXIT_FAILURE;
        while (records->arguments.count < records->files.count)
            ARRAY_NEXT(&records->arguments) = i;
    }
    if (!survey_files(records))
        return EXIT_FAILURE;
    choose_levels(records, ctl_flag(ctl, "epoch"), ctl_flag(ctl, "play"));
    return 0;
}

void records_close(struct records *records)
{
    list_free(&records->files);
    free(records->arguments.items);
    list_release(&records->levels);
    catalogue_free(&records->catalogue);
}

/* The file that is being read, and how far. */
struct cursor {
    const char *path;
    FILE *in; /* NULL if the daemon has pruned it since it was surveyed */
    int64_t offset;
    char *text;
    size_t room;
};

/* Leaves `text` empty if the line is no longer there. False after a message. */
static bool fetch(struct cursor *cursor, const char *path, int64_t offset, const char **text)
{
    *text = "";
    if (path != cursor->path) {
        if (cursor->in)
            fclose(cursor->in);
        cursor->path = path;
        cursor->offset = 0;
        if (!(cursor->in = fopen(path, "rb")) && errno != ENOENT)
            return !ctl_fail("cannot read %s: %s", path, strerror(errno));
    }
    if (!cursor->in)
        return true;
    if (offset != cursor->offset)
        fseeko(cursor->in, (off_t)offset, SEEK_SET);
    ssize_t length = getline(&cursor->text, &cursor->room, cursor->in);
    cursor->offset = offset + length;
    if (length > 0)
        *text = cursor->text + utf8_mark_length(cursor->text);
    return !ferror(cursor->in) || !ctl_fail("cannot read %s: %s", path, strerror(errno));
}

static void fill_in(json_t *json, const struct stored_level *level)
{
    if (!json_object_get(json, RELEASE_KEY))
        json_put_text(json, RELEASE_KEY, release_of(json));
    if (json_object_get(json, "play_time"))
        return;
    json_put_text(json, "play", level->play);
    json_put_number(json, "level", level->number);
    json_put_number(json, "play_time", json_get_number(json, "time"));
}

bool records_read(struct records *records, const struct stored_level *level, int type,
                  record_taker *take, void *context)
{
    struct cursor cursor = {0};
    bool read = true;
    for (size_t i = 0; read && i < level->lines.count; i++) {
        const struct stored_line *line = &level->lines.items[i];
        const struct folder_file *file = records->files.items[line->file];
        const char *text;
        if (type >= 0 && (int)line->type != type)
            continue;
        read = fetch(&cursor, file->path, line->offset, &text);
        json_t *json = json_loads(text, 0, NULL);
        if (json) {
            fill_in(json, level);
            take(context, &(struct stored_record){(enum record_type)line->type, json, file->path});
        } else if (text[0] && !records->warned) {
            records->warned =
                ctl_fail("%s: lines that are not JSON in UTF-8 are left out", file->path);
        }
        json_decref(json);
    }
    if (cursor.in)
        fclose(cursor.in);
    free(cursor.text);
    return read;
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

static bool is_within_dates(const struct records *records, const char *first, const char *last)
{
    return strcmp(last, records->since) >= 0 &&
           strncmp(first, records->until, strlen(records->until)) <= 0;
}

bool records_may_select(const struct records *records, const struct stored_level *level)
{
    return is_within_dates(records, level->began, level->end);
}

bool records_select(const struct records *records, const struct stored_record *record)
{
    const json_t *json = record->json;
    const char *utc = json_get_text(json, "utc");
    const char *player = json_get_text(json, "player");
    struct span lasted = {json_get_number(json, "time"), json_get_number(json, "time")};
    if (record->type == RECORD_SETUP)
        return true;
    if (record->type == RECORD_ENCOUNTER || record->type == RECORD_FIGHT) {
        lasted.low = json_get_number(json, "began");
        lasted.high = lasted.low + json_get_number(json, "duration_s");
    }
    if (record->type == RECORD_ENCOUNTER && records->player &&
        !encounter_has_player(json, records->player))
        return false;
    return lasted.high >= records->span_s.low && lasted.low <= records->span_s.high &&
           is_within_dates(records, utc, utc) &&
           (!records->player || !player[0] || text_equal(player, records->player));
}
