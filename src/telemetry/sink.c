#include "telemetry/sink.h"
#include "lib/release.h"

#include "telemetry/setup_record.h"

#define OWNER struct sink
static const struct field sink_fields[] = {
    FIELD("epoch", epoch, FIELD_TEXT),       FIELD("time_s", time_s, FIELD_REAL),
    FIELD("play", play, FIELD_TEXT),         FIELD("level", level, FIELD_INT),
    FIELD("offset_s", offset_s, FIELD_REAL), {0},
};
const struct record sink_record = {sizeof(OWNER), sink_fields};
#undef OWNER

#define OWNER struct told_spot
static const struct field spot_fields[] = {
    FIELD("pos", pos, FIELD_VEC),
    FIELD("area", area, FIELD_TEXT),
    FIELD("place", place, FIELD_TEXT),
    {0},
};
const struct record told_spot_record = {sizeof(OWNER), spot_fields};
#undef OWNER

static int days_in_year(int year)
{
    return 365 + (year % 4 == 0 && (year % 100 != 0 || year % 400 == 0));
}

/* The C library's gmtime opens the time zone's file, which an embedded director must not do. */
void sink_set_utc(struct sink *sink, time_t now)
{
    if (now == sink->utc_of)
        return;
    sink->utc_of = now;
    long long since_1970_s = now > 0 ? now : 0;
    int second = (int)(since_1970_s % 86400);
    int day = (int)(since_1970_s / 86400);
    int year = 1970;
    int month = 0;
    while (day >= days_in_year(year))
        day -= days_in_year(year++);
    const int month_days[] = {31, days_in_year(year) - 337, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    while (month < 11 && day >= month_days[month])
        day -= month_days[month++];
    TEXT_FORMAT(sink->utc, "%04d-%02d-%02dT%02d:%02d:%02dZ", year, month + 1, day + 1,
                second / 3600, second / 60 % 60, second % 60);
}

static void put_varied(json_t *record, const char *key, const char *word, const char *variant)
{
    char text[2 * WORD_SIZE];
    if (variant[0])
        TEXT_FORMAT(text, "%s%s", word, variant);
    json_put_text(record, key, variant[0] ? text : word);
}

void sink_put_play(const struct sink *sink, json_t *record)
{
    put_varied(record, "play", sink->play, sink->variant);
    json_put(record, "level", json_integer(sink->level));
    record_put_number(record, "play_time", sink->time_s + sink->offset_s);
}

json_t *sink_begin(const struct sink *sink, enum record_type type)
{
    json_t *record = json_object();
    json_put_text(record, "type", record_type_words[type]);
    json_put_text(record, "world", sink->session->id);
    put_varied(record, "epoch", sink->epoch, sink->variant);
    record_put_number(record, "time", sink->time_s);
    json_put_text(record, "utc", sink->utc);
    json_put_text(record, RELEASE_KEY, PACKAGE_VERSION);
    sink_put_play(sink, record);
    return record;
}

void sink_send(struct sink *sink, enum record_type type, json_t *record)
{
    if (!sink->muted)
        sink->take(sink, type, record);
    json_decref(record);
}

json_t *record_number(double number)
{
    return json_rounded(round(number * 1000) / 1000);
}

void record_put_number(json_t *record, const char *key, double number)
{
    json_put(record, key, record_number(number));
}

struct told_spot told_spot_at(const struct world *world, const struct location *location)
{
    struct told_spot spot = {.pos = units_to_game(&world->rules->units, location->pos)};
    TEXT_SET(spot.area, location->area);
    TEXT_SET(spot.place, setup_record_place(world, location));
    return spot;
}

void record_put_told_spot(json_t *record, const struct told_spot *spot)
{
    json_t *pos = json_object();
    record_put_number(pos, "x", spot->pos.x);
    record_put_number(pos, "y", spot->pos.y);
    record_put_number(pos, "z", spot->pos.z);
    json_put(record, "pos", pos);
    json_put_text(record, "area", spot->area);
    json_put_text(record, "place", spot->place);
}

void record_put_spot(json_t *record, const struct world *world, const struct location *location)
{
    struct told_spot spot = told_spot_at(world, location);
    record_put_told_spot(record, &spot);
}
