#include "director/base/frame_warning.h"
#include "director/world.h"
#include "protocol/frame_parts.h"

enum { NOTICES_MAX = 32 };

void frame_warn_once(struct frame_reader *in, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    frame_warnings_add_once(&in->message->notices, in->json.arena, NULL, format, arguments);
    va_end(arguments);
}

void frame_warn(struct frame_reader *in, const char *field, const char *id, const char *why,
                const char *outcome)
{
    if (in->message->notices.count >= NOTICES_MAX)
        return;
    char text[MESSAGE_SIZE];
    TEXT_FORMAT(text, "%s[%zu]%s%s %s; %s%s%s%s", in->list, in->index, field ? "." : "",
                field ? field : "", why, outcome, id ? " (id \"" : "", id ? id : "",
                id ? "\")" : "");
    struct frame_warning *notice = arena_take(in->json.arena, sizeof *notice);
    notice->text = arena_text(in->json.arena, text);
    list_push_in(in->json.arena, &in->message->notices, notice);
}

void frame_skip_unknown(struct frame_reader *in, const char *key, const char *holder)
{
    reader_value(&in->json);
    frame_warn_once(in, "unknown key \"%.64s\" in %s", key, holder);
}

void frame_spoil(struct frame_reader *in, const char *field, const char *why)
{
    if (!in->bad_why) {
        in->bad_field = field;
        in->bad_why = why;
    }
}

bool frame_is_spoiled(struct frame_reader *in, const char *id)
{
    if (in->bad_why)
        frame_warn(in, in->bad_field, id, in->bad_why, "skipped");
    return in->bad_why != NULL;
}

void frame_take_text(struct frame_reader *in, const char *field, size_t size, const char **text)
{
    if (field_text(&in->json, size, text) == FIELD_WRONG)
        frame_spoil(in, field,
                    arena_format(in->json.arena, "is not a string or a number of at most %zu bytes",
                                 size - 1));
}

bool frame_take_position(struct frame_reader *in, struct vec *pos)
{
    const char *why = NULL;
    struct vec game;
    enum field_status status = field_position(&in->json, &game, &why);
    if (status == FIELD_WRONG)
        frame_spoil(in, "pos", why);
    if (status == FIELD_GIVEN)
        *pos = units_from_game(&in->rules->units, game);
    return status == FIELD_GIVEN;
}

void frame_take_flag(struct frame_reader *in, const char *field, bool *flag)
{
    if (field_flag(&in->json, flag) == FIELD_WRONG)
        frame_spoil(in, field, "is not true or false");
}

struct list_kind {
    const char *name;
    void *(*read)(struct frame_reader *in);
    const char *limit_key;
    int most;
    bool lenient; /* a game may have had a key of its own by this name, so no form is refused */
};

static void read_list(struct frame_reader *in, struct list_kind kind, struct list *list,
                      struct fault *fault)
{
    struct reader *json = &in->json;
    if (!reader_enter_array(json)) {
        if (token_is_empty(reader_value(json)))
            return;
        if (kind.lenient)
            frame_warn_once(in, "%s is ignored: it must be a list", kind.name);
        else
            fault_set(fault, STATUS_BAD_REQUEST, "bad_frame", kind.name, "%s must be a list",
                      kind.name);
        return;
    }
    in->list = kind.name;
    for (in->index = 0; reader_item(json); in->index++) {
        in->bad_why = NULL;
        if (in->index >= (size_t)kind.most) {
            fault_set(fault, STATUS_TOO_LARGE, "too_large", kind.name,
                      "a frame may hold %d %s (server.%s)", kind.most, kind.name, kind.limit_key);
            reader_value(json);
        } else if (reader_enter_object(json)) {
            void *member = kind.read(in);
            if (member)
                list_push_in(json->arena, list, member);
        } else if (reader_value(json).kind != TOKEN_NULL) {
            frame_warn(in, NULL, NULL, "is not an object", "skipped");
        }
    }
}

static bool read_lists(struct frame_reader *in, const struct server *server, const char *key,
                       struct fault *fault)
{
    struct frame *frame = &in->message->frame;
    const struct list_kind kinds[] = {
        {"players", frame_read_player, "max_players", server->max_players, false},
        {"npcs", frame_read_npc, "max_npcs", server->max_npcs, false},
        {"items", frame_read_item, "max_items", server->max_items, !in->rules->items.count},
        {"events", frame_read_event, "max_events", server->max_events, false},
        {"spawn_points", frame_read_point, "max_spawn_points", server->max_spawn_points, false},
    };
    struct list *lists[] = {&frame->players, &frame->npcs, &frame->items, &frame->events,
                            &frame->spawn_points};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (field_name_is(key, kinds[i].name)) {
            read_list(in, kinds[i], lists[i], fault);
            return true;
        }
    }
    return false;
}

static void expect(enum field_status status, const char *field, const char *what,
                   struct fault *fault)
{
    if (status == FIELD_WRONG)
        fault_set(fault, STATUS_BAD_REQUEST, "bad_frame", field, "%s must be %s", field, what);
}

static bool read_keys(struct frame_reader *in, const struct server *server, struct fault *fault)
{
    struct reader *json = &in->json;
    struct frame *frame = &in->message->frame;
    bool has_time = false;
    for (const char *key = reader_key(json); key; key = reader_key(json)) {
        if (field_name_is(key, "time"))
            has_time = field_number(json, &frame->time_s) == FIELD_GIVEN &&
                       fabs(frame->time_s) <= FRAME_TIME_MAX_S;
        else if (field_name_is(key, "seq"))
            expect(field_serial(json, &frame->seq), "seq", "a whole number, from 1", fault);
        else if (field_name_is(key, "ack"))
            field_serial(json, &frame->ack); /* anything else is an id that was never issued */
        else if (field_name_is(key, "partial"))
            expect(field_flag(json, &frame->partial), "partial", "true or false", fault);
        else if (field_name_is(key, "epoch"))
            expect(field_text(json, ID_SIZE, &in->message->epoch), "epoch", "a string", fault);
        else if (field_name_is(key, "values"))
            frame_read_values(in, &frame->values);
        else if (!read_lists(in, server, key, fault))
            frame_skip_unknown(in, key, "the frame");
    }
    return has_time;
}

bool frame_read(const struct config *config, const char *body, size_t length, struct arena *arena,
                struct frame_message *message, struct fault *fault)
{
    *message = (struct frame_message){0};
    struct frame_reader in = {.rules = &config->rules, .message = message};
    reader_open(&in.json, arena, body, length);
    bool has_time = false;
    if (reader_enter_object(&in.json))
        has_time = read_keys(&in, &config->server, fault);
    else if (!token_is_empty(reader_value(&in.json)))
        fault_set(fault, STATUS_BAD_REQUEST, "bad_frame", NULL, "a frame must be a JSON object");
    if (!has_time)
        fault_set(fault, STATUS_BAD_REQUEST, "bad_frame", "time",
                  "a frame needs time, a finite number of game seconds from -%g to %g",
                  FRAME_TIME_MAX_S, FRAME_TIME_MAX_S);
    return reader_close(&in.json, fault) && !fault->status;
}
