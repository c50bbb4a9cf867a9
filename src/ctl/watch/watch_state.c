#include "ctl/common/print.h"
#include "ctl/watch/watch.h"

/* Past this many, the trails of those who have left are dropped. */
enum { TRAILS_SPARE = 64 };

static void replace(json_t **held, json_t *json)
{
    json_decref(*held);
    *held = json_incref(json);
}

static void drop_trail(struct watch *watch, size_t index)
{
    struct trail *trail = list_take(&watch->trails, index);
    list_free(&trail->tracks);
    json_decref(trail->latest);
    free(trail);
}

void watch_forget(struct watch *watch)
{
    while (watch->trails.count)
        drop_trail(watch, watch->trails.count - 1);
    list_release(&watch->trails);
    replace(&watch->setup, NULL);
    replace(&watch->scene, NULL);
    replace(&watch->reload, NULL);
}

static void note(struct trail *trail, const char *group, const char *name, double value)
{
    char key[2 * NAME_SIZE];
    TEXT_FORMAT(key, "%s%s%s", group, group[0] ? "." : "", name);
    bool is_new = !table_find(&trail->tracks, key);
    struct track *track = TABLE_ENSURE(&trail->tracks, struct track, name, key);
    for (size_t i = 0; is_new && i < WATCH_SAMPLES; i++)
        track->values[i] = NAN;
    track->values[WATCH_SAMPLES - 1] = value;
}

static void hear_sample(struct watch *watch, json_t *sample)
{
    static const char *const meters[] = {"intensity", "target_intensity", "tension", "threat"};
    static const char *const groups[] = {"threat_by", "resources"};
    struct trail *trail =
        TABLE_ENSURE(&watch->trails, struct trail, player, json_get_text(sample, "player"));
    replace(&trail->latest, sample);
    FOR_EACH (struct track, track, &trail->tracks) {
        memmove(track->values, track->values + 1, (WATCH_SAMPLES - 1) * sizeof *track->values);
        track->values[WATCH_SAMPLES - 1] = NAN;
    }
    for (size_t i = 0; i < COUNT_OF(meters); i++)
        note(trail, "", meters[i], json_get_number(sample, meters[i]));
    const char *name;
    json_t *value;
    for (size_t i = 0; i < COUNT_OF(groups); i++)
        json_object_foreach (json_object_get(sample, groups[i]), name, value)
            note(trail, groups[i], name, json_number_value(value));
}

static void hear_scene(struct watch *watch, json_t *scene)
{
    replace(&watch->scene, scene);
    const json_t *players = json_object_get(scene, "players");
    if (watch->trails.count <= json_array_size(players) + TRAILS_SPARE)
        return;
    for (size_t i = watch->trails.count; i-- > 0;) {
        bool present = false;
        for (size_t j = 0; j < json_array_size(players) && !present; j++)
            present =
                text_equal(json_get_text(json_array_get(players, j), "id"), watch->trails.items[i]);
        if (!present)
            drop_trail(watch, i);
    }
}

void watch_hear(void *context, const char *event, json_t *data)
{
    struct watch *watch = context;
    if (text_equal(event, "setup")) {
        /* After a reconnection, the stream sends its history again. */
        if (watch->waiting[0] ||
            !text_equal(json_get_text(watch->setup, "epoch"), json_get_text(data, "epoch")))
            watch_forget(watch);
        replace(&watch->setup, data);
        watch->waiting[0] = '\0';
        watch->status_is_stale = true;
    } else if (text_equal(event, "sample")) {
        /* The history may begin in the middle of an earlier level. */
        if (text_equal(json_get_text(watch->setup, "epoch"), json_get_text(data, "epoch")))
            hear_sample(watch, data);
    } else if (text_equal(event, "scene")) {
        hear_scene(watch, data);
    } else if (text_equal(event, "mark") &&
               strncmp(json_get_text(data, "kind"), "reload", strlen("reload")) == 0) {
        replace(&watch->reload, data);
        watch->status_is_stale = true;
    }
}

bool watch_shows(const struct watch *watch, const json_t *player)
{
    return !watch->player || text_equal(watch->player, json_get_text(player, "id"));
}

void watch_reload_error(const struct watch *watch, char text[2 * MESSAGE_SIZE])
{
    const json_t *errors = json_object_get(json_object_get(watch->status, "config"), "errors");
    const json_t *first = json_array_get(errors, 0);
    text[0] = '\0';
    if (first)
        format_problem(text, (size_t)2 * MESSAGE_SIZE, first);
    else if (!watch->status && text_equal(json_get_text(watch->reload, "kind"), "reload_failed"))
        text_copy(text, (size_t)2 * MESSAGE_SIZE, json_get_text(watch->reload, "label"));
}
