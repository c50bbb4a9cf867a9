#include "telemetry/sink.h"
#include "lib/release.h"

#include "telemetry/setup_record.h"

void sink_set_utc(struct sink *sink, time_t now)
{
    struct tm parts;
    if (now == sink->utc_of)
        return;
    sink->utc_of = now;
    strftime(sink->utc, sizeof sink->utc, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &parts));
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
