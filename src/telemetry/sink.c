#include "telemetry/sink.h"
#include "lib/release.h"

#include "telemetry/setup_record.h"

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

json_t *sink_begin(const struct sink *sink, enum record_type type)
{
    json_t *record = json_object();
    json_put_text(record, "type", record_type_words[type]);
    json_put_text(record, "world", sink->session->id);
    json_put_text(record, "epoch", sink->epoch);
    record_put_number(record, "time", sink->time_s);
    json_put_text(record, "utc", sink->utc);
    json_put_text(record, RELEASE_KEY, PACKAGE_VERSION);
    return record;
}

void sink_send(struct sink *sink, enum record_type type, json_t *record)
{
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

void record_put_spot(json_t *record, const struct world *world, const struct location *location)
{
    struct vec game = units_to_game(&world->rules->units, location->pos);
    json_t *pos = json_object();
    record_put_number(pos, "x", game.x);
    record_put_number(pos, "y", game.y);
    record_put_number(pos, "z", game.z);
    json_put(record, "pos", pos);
    json_put_text(record, "area", location->area);
    json_put_text(record, "place", setup_record_place(world, location));
}
