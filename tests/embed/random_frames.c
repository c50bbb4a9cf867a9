#include "tests/embed/random_frames.h"

#include "director/model/frame.h"
#include "tests/support/check.h"

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

static const char TOO_LONG[] = "0123456789012345678901234567890123456789012345678901234567890123"
                               "0123456789012345678901234567890123456789012345678901234567890123";

static bool happens(struct random_frames *frames, double chance)
{
    return rng_unit(&frames->rng) < chance;
}

/* Once in a frame at most, since which of two faults is named depends on the order of the keys. */
static bool goes_wrong(struct random_frames *frames)
{
    if (frames->has_fault)
        return false;
    frames->has_fault = happens(frames, frames->fault_chance);
    return frames->has_fault;
}

static json_t *one_of(struct random_frames *frames, const char *const *words)
{
    int count = 0;
    while (words[count])
        count++;
    return json_string(words[(int)(rng_unit(&frames->rng) * count)]);
}

static json_t *text(struct random_frames *frames, const char *const *words)
{
    return one_of(frames, goes_wrong(frames) ? WORDS("", TOO_LONG) : words);
}

static json_t *word(struct random_frames *frames, const char *const *words)
{
    return goes_wrong(frames) ? json_integer(99) : one_of(frames, words);
}

static json_t *number(struct random_frames *frames, double most)
{
    return json_real(goes_wrong(frames) ? 1e300 : rng_unit(&frames->rng) * most);
}

static json_t *serial(struct random_frames *frames, int usual)
{
    return json_integer(goes_wrong(frames) ? -usual : usual);
}

static json_t *vec(struct random_frames *frames)
{
    json_t *out = json_object();
    json_put(out, "x", number(frames, 70));
    json_put(out, "y", number(frames, 1));
    json_put(out, "z", number(frames, 70));
    return out;
}

static void sometimes(struct random_frames *frames, double chance, json_t *out, const char *key,
                      json_t *value)
{
    if (happens(frames, chance))
        json_object_set(out, key, value);
    json_decref(value);
}

static json_t *tags(struct random_frames *frames)
{
    return json_pack("[o]", text(frames, WORDS("Protected", "airborne", "indoors", "\"\\\n")));
}

static json_t *values(struct random_frames *frames)
{
    json_t *hour = number(frames, 24);
    return json_pack("[{ssso}{ssso}]", "name", "hour", "value", hour, "name", "mode", "value",
                     text(frames, WORDS("story", "", "caf\xc3\xa9")));
}

static json_t *placed(struct random_frames *frames, const char *id)
{
    json_t *out = json_object();
    if (id)
        json_put(out, "id", text(frames, WORDS(id)));
    json_put(out, "pos", vec(frames));
    sometimes(frames, 0.05, out, "area", text(frames, WORDS("cellar")));
    return out;
}

static json_t *player(struct random_frames *frames, int index)
{
    json_t *out = placed(frames, quoted("p%d", index));
    sometimes(frames, 0.8, out, "facing", vec(frames));
    sometimes(frames, 0.02, out, "state", word(frames, life_words));
    sometimes(frames, 0.1, out, "tags", tags(frames));
    sometimes(frames, 0.1, out, "values", values(frames));
    sometimes(frames, 0.02, out, "health", number(frames, 100));
    sometimes(frames, 0.1, out, "max_health", number(frames, 300));
    sometimes(frames, 0.01, out, "spent_health", number(frames, frames->seq));
    sometimes(frames, 0.5, out, "ammo", number(frames, 100));
    sometimes(frames, goes_wrong(frames), out, "mana", json_integer(3));
    return out;
}

static json_t *npc(struct random_frames *frames, int index)
{
    json_t *out = placed(frames, quoted("d%d", index));
    json_put(out, "archetype", text(frames, WORDS("cop", "civilian", "walker")));
    if (happens(frames, 0.7)) {
        bool in_points = happens(frames, 0.5);
        json_put(out, "health", number(frames, in_points || goes_wrong(frames) ? 80 : 1));
        sometimes(frames, in_points, out, "max_health", json_integer(60));
    }
    sometimes(frames, 0.2, out, "state", word(frames, alertness_words));
    sometimes(frames, 0.2, out, "target", text(frames, WORDS("p1", "d2")));
    sometimes(frames, 0.2, out, "visible", json_true());
    sometimes(frames, 0.1, out, "tags", json_pack("[s]", "scripted"));
    return out;
}

static json_t *item(struct random_frames *frames, int index)
{
    json_t *out = placed(frames, quoted("box%d", index));
    json_put(out, "name", text(frames, WORDS("medkit", "bandage")));
    sometimes(frames, 0.3, out, "visible", json_true());
    return out;
}

static json_t *point(struct random_frames *frames, int index)
{
    json_t *out = placed(frames, NULL);
    sometimes(frames, 0.6, out, "visible", json_boolean(happens(frames, 0.5)));
    sometimes(frames, 0.5, out, "capacity", serial(frames, index));
    sometimes(frames, 0.3, out, "tags", tags(frames));
    return out;
}

static json_t *event(struct random_frames *frames, int index)
{
    json_t *out = json_object();
    json_put(out, "type", word(frames, index == 1 ? event_words : WORDS("crime", "damage")));
    if (json_is_integer(json_at(out, "type")))
        return out;
    sometimes(frames, 0.5, out, "id", serial(frames, ++frames->events));
    json_put(out, "command", serial(frames, frames->seq / 4 + 1));
    json_put(out, "player", text(frames, WORDS("p1", "p2")));
    json_put(out, "npc", text(frames, WORDS("d1", "d3", "d9")));
    json_put(out, "item", text(frames, WORDS("box1")));
    json_put(out, "name", text(frames, WORDS("assault", "theft", "fire")));
    json_put(out, "source", text(frames, WORDS("d1", "Self", "environment")));
    json_put(out, "reason", text(frames, WORDS("no room")));
    sometimes(frames, 0.1, out, "area", text(frames, WORDS("cellar")));
    json_put(out, "outcome", text(frames, WORDS("bribed")));
    sometimes(frames, 0.3, out, "unwitnessed", json_true());
    sometimes(frames, 0.3, out, "self_defense", json_true());
    sometimes(frames, 0.5, out, "open", json_true());
    json_put(out, "amount", number(frames, 20));
    json_put(out, "seconds", number(frames, 5));
    json_put(out, "pos", vec(frames));
    return out;
}

static json_t *list(struct random_frames *frames, int count,
                    json_t *(*make)(struct random_frames *, int))
{
    json_t *members = json_array();
    for (int i = 1; i <= count; i++)
        json_array_append_new(members, make(frames, i));
    return members;
}

const char *random_frame(struct random_frames *frames, long long ack)
{
    frames->has_fault = false;
    frames->seq += !frames->seq || !happens(frames, 0.03);
    json_t *out = json_pack("{sfsisI}", "time", frames->seq / 3.0, "seq", frames->seq, "ack",
                            (json_int_t)ack);
    sometimes(frames, 0.1, out, "partial", json_true());
    sometimes(frames, 0.2, out, "values", values(frames));
    json_put(out, "players", list(frames, 2, player));
    json_put(out, "npcs", list(frames, 4, npc));
    json_put(out, "items", list(frames, 2, item));
    sometimes(frames, 0.5, out, "spawn_points", list(frames, 5, point));
    sometimes(frames, 0.4, out, "events", list(frames, 2, event));
    char *dumped = json_dumps(out, JSON_COMPACT);
    const char *frame = arena_text(test_arena(), dumped);
    free(dumped);
    json_decref(out);
    return frame;
}
