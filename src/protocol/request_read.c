#include "protocol/request_read.h"

#include "json/fields.h"
#include "protocol/story_json.h"

enum { WARNINGS_MAX = 16 };

struct request_reader {
    struct reader json;
    struct request *request;
    struct fault *fault;
    const char *code;
    const char *action, *cancels, *phase, *name;
    bool has_value;
};

static void refuse(struct request_reader *in, const char *field, const char *what)
{
    fault_set(in->fault, STATUS_BAD_REQUEST, in->code, field, "%s must be %s", field, what);
}

static const char *take_text(struct request_reader *in, const char *field, size_t size)
{
    const char *text = NULL;
    if (field_text(&in->json, size, &text) == FIELD_WRONG)
        refuse(in, field,
               size == SIZE_MAX
                   ? "a string"
                   : arena_format(in->json.arena, "a string of at most %zu bytes", size - 1));
    return text;
}

static bool take_number(struct request_reader *in, const char *field, double most, double *number)
{
    enum field_status status = field_number(&in->json, number);
    if (status == FIELD_WRONG || *number < 0 || *number > most)
        refuse(in, field, arena_format(in->json.arena, "a number from 0 to %g", most));
    return status == FIELD_GIVEN;
}

/* It goes into a header, where a line break would end it and outer spaces would be dropped. */
static const char *take_secret(struct request_reader *in)
{
    const char *secret = take_text(in, "secret", SECRET_SIZE);
    for (const char *at = secret; at && *at; at++)
        if (*at < ' ' || *at > '~' || (*at == ' ' && (at == secret || !at[1])))
            refuse(in, "secret", "printable ASCII, with no space at either end");
    return secret;
}

static bool take_position(struct request_reader *in, struct vec *pos)
{
    const char *why;
    enum field_status status = field_position(&in->json, pos, &why);
    if (status == FIELD_WRONG)
        fault_set(in->fault, STATUS_BAD_REQUEST, in->code, "pos", "pos %s", why);
    return status == FIELD_GIVEN;
}

static bool read_open_key(struct request_reader *in, const char *key)
{
    struct request *request = in->request;
    if (field_name_is(key, "callback"))
        request->callback = take_text(in, "callback", CALLBACK_SIZE);
    else if (field_name_is(key, "secret"))
        request->secret = take_secret(in);
    else if (field_name_is(key, "seed"))
        request->seed = take_text(in, "seed", SIZE_MAX);
    else if (field_name_is(key, "save"))
        request->save = take_text(in, "save", SIZE_MAX);
    else if (field_name_is(key, "difficulty"))
        take_number(in, "difficulty", REQUEST_DIFFICULTY_MAX, &request->difficulty);
    else if (!field_name_is(key, "reset"))
        return false;
    else if (field_flag(&in->json, &request->reset) == FIELD_WRONG)
        refuse(in, "reset", "true or false");
    return true;
}

static bool read_override_key(struct request_reader *in, const char *key)
{
    struct override *override = &in->request->override;
    if (field_name_is(key, "action"))
        in->action = take_text(in, "action", NAME_SIZE);
    else if (field_name_is(key, "cancels"))
        in->cancels = take_text(in, "cancels", NAME_SIZE);
    else if (field_name_is(key, "player"))
        TEXT_SET(override->player, take_text(in, "player", ID_SIZE));
    else if (field_name_is(key, "spawner"))
        TEXT_SET(override->spawner, take_text(in, "spawner", NAME_SIZE));
    else if (field_name_is(key, "track"))
        TEXT_SET(override->track, take_text(in, "track", NAME_SIZE));
    else if (field_name_is(key, "phase"))
        in->phase = take_text(in, "phase", NAME_SIZE);
    else if (field_name_is(key, "name"))
        in->name = take_text(in, "name", NAME_SIZE);
    else if (field_name_is(key, "value"))
        in->has_value = take_number(in, "value", NO_BOUND, &override->value);
    else if (field_name_is(key, "pos"))
        override->has_pos = take_position(in, &override->pos);
    else if (field_name_is(key, "duration_s"))
        take_number(in, "duration_s", DAY_S, &override->left_s);
    else
        return false;
    return true;
}

static void finish_cancel(struct request_reader *in)
{
    struct override *override = &in->request->override;
    int cancels = in->cancels ? field_name_index(override_words, in->cancels) : -1;
    if (cancels < 0 || cancels == OVERRIDE_CANCEL)
        refuse(in, "cancels", "the action of the override that is to end");
    else
        override->cancels = (enum override_action)cancels;
    TEXT_SET(override->name, cancels == OVERRIDE_SET_PHASE ? in->phase : in->name);
}

static void finish_override(struct request_reader *in)
{
    struct override *override = &in->request->override;
    int action = in->action ? field_name_index(override_words, in->action) : -1;
    if (action < 0) {
        refuse(in, "action",
               "one of suspend, suspend_attacks, resume, set_phase, set_notoriety, set_difficulty, "
               "set_story, start_encounter and cancel");
        return;
    }
    override->action = (enum override_action)action;
    TEXT_SET(override->name, action == OVERRIDE_SET_PHASE ? in->phase : in->name);
    if (action == OVERRIDE_SET_PHASE && !in->phase)
        refuse(in, "phase", "given");
    if (action == OVERRIDE_START_ENCOUNTER && !in->name)
        refuse(in, "name", "given");
    if (action == OVERRIDE_CANCEL)
        finish_cancel(in);
    override->story = in->request->story;
    if (action == OVERRIDE_SET_STORY && !override->story)
        refuse(in, "story", "given");
    override->has_pos = override->has_pos && action == OVERRIDE_START_ENCOUNTER;
    if ((action == OVERRIDE_SET_NOTORIETY || action == OVERRIDE_SET_DIFFICULTY) && !in->has_value)
        refuse(in, "value", "given");
    if (action == OVERRIDE_SET_DIFFICULTY &&
        (override->value <= 0 || override->value > REQUEST_DIFFICULTY_MAX))
        refuse(in, "value", "above 0 and at most 100");
}

static void read_keys(struct request_reader *in, enum request_kind kind)
{
    struct request *request = in->request;
    struct arena *arena = in->json.arena;
    for (const char *key = reader_key(&in->json); key; key = reader_key(&in->json)) {
        if (field_name_is(key, "epoch")) {
            request->epoch = take_text(in, "epoch", ID_SIZE);
        } else if (field_name_is(key, "story") &&
                   (kind == REQUEST_OVERRIDE || kind == REQUEST_STORY)) {
            request->story = story_json_read(&in->json, in->code, in->fault);
        } else if (!(kind == REQUEST_OPEN && read_open_key(in, key)) &&
                   !(kind == REQUEST_OVERRIDE && read_override_key(in, key))) {
            reader_value(&in->json);
            if (request->warnings.count < WARNINGS_MAX)
                list_push_in(arena, &request->warnings,
                             arena_format(arena, "unknown key \"%.64s\" in the request", key));
        }
    }
}

bool request_read(enum request_kind kind, const char *body, size_t length, struct arena *arena,
                  struct request *request, struct fault *fault)
{
    *request = (struct request){0};
    struct request_reader in = {.request = request,
                                .fault = fault,
                                .code = kind == REQUEST_OVERRIDE ? "bad_override" : "bad_request"};
    reader_open(&in.json, arena, body, length);
    if (reader_enter_object(&in.json))
        read_keys(&in, kind);
    else if (!token_is_empty(reader_value(&in.json)))
        fault_set(fault, STATUS_BAD_REQUEST, in.code, NULL, "the body must be a JSON object");
    if (kind == REQUEST_OVERRIDE)
        finish_override(&in);
    if (kind == REQUEST_STORY && !request->story)
        refuse(&in, "story", "given");
    return reader_close(&in.json, fault) && !fault->status;
}
