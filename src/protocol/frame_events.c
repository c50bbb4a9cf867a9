/* Reading a frame's events. */
#include "protocol/frame_parts.h"

enum event_key {
    AT_TYPE,
    AT_ID,
    AT_PLAYER,
    AT_NPC,
    AT_NAME,
    AT_SOURCE,
    AT_REASON,
    AT_AREA,
    AT_UNWITNESSED,
    AT_SELF_DEFENSE,
    AT_OPEN,
    AT_AMOUNT,
    AT_COMMAND,
    AT_POS,
    AT_ITEM,
    AT_OUTCOME,
    AT_SECONDS
};

static const char *const event_keys[] = {
    "type",    "id",   "player",      "npc",          "name",    "source",
    "reason",  "area", "unwitnessed", "self_defense", "open",    "amount",
    "command", "pos",  "item",        "outcome",      "seconds", NULL};

static void take_serial(struct frame_reader *in, const char *field, int64_t *serial)
{
    if (field_serial(&in->json, serial) == FIELD_WRONG)
        frame_spoil(in, field, "is not a whole number");
}

static void read_event_key(struct frame_reader *in, struct event *event, const char **type,
                           const char *key)
{
    switch (field_name_index(event_keys, key)) {
    case AT_TYPE:
        frame_take_text(in, "type", NAME_SIZE, type);
        break;
    case AT_ID:
        take_serial(in, "id", &event->id);
        break;
    case AT_COMMAND:
        take_serial(in, "command", &event->command);
        break;
    case AT_PLAYER:
        frame_take_text(in, "player", ID_SIZE, &event->player);
        break;
    case AT_NPC:
        frame_take_text(in, "npc", ID_SIZE, &event->npc);
        break;
    case AT_ITEM:
        frame_take_text(in, "item", ID_SIZE, &event->item);
        break;
    case AT_NAME:
        frame_take_text(in, "name", NAME_SIZE, &event->name);
        break;
    case AT_OUTCOME:
        frame_take_text(in, "outcome", NAME_SIZE, &event->outcome);
        break;
    case AT_AREA:
        frame_take_text(in, "area", NAME_SIZE, &event->area);
        break;
    case AT_SOURCE:
        frame_take_text(in, "source", ID_SIZE, &event->source);
        break;
    case AT_REASON:
        field_text(&in->json, SIZE_MAX, &event->reason); /* only ever shown, and cut to fit */
        break;
    case AT_UNWITNESSED:
        frame_take_flag(in, "unwitnessed", &event->unwitnessed);
        break;
    case AT_SELF_DEFENSE:
        frame_take_flag(in, "self_defense", &event->self_defense);
        break;
    case AT_OPEN:
        frame_take_flag(in, "open", &event->open);
        break;
    case AT_AMOUNT:
        if (field_number(&in->json, &event->amount) == FIELD_WRONG)
            frame_spoil(in, "amount", "is not a finite number");
        break;
    case AT_SECONDS:
        if (field_number(&in->json, &event->seconds) == FIELD_WRONG || event->seconds < 0 ||
            event->seconds > NEVER_S)
            frame_spoil(in, "seconds", "is not a number from 0 to 1000000000");
        break;
    case AT_POS:
        event->has_pos = frame_take_position(in, &event->pos);
        break;
    default:
        frame_skip_unknown(in, key, "an event");
    }
}

static const char *missing_field(const struct event *event)
{
    enum event_type type = event->type;
    if ((type == EVENT_CRIME || type == EVENT_DAMAGE || type == EVENT_PLAYER_DIED) &&
        !event->player)
        return "player";
    if ((type == EVENT_KILLED || type == EVENT_NEUTRALIZED ||
         (type == EVENT_SPAWN_FAILED && !event->item)) &&
        !event->npc)
        return "npc";
    if (type == EVENT_PICKED_UP && !event->item)
        return "item";
    if ((type == EVENT_CRIME || type == EVENT_INCIDENT || type == EVENT_SIGNAL ||
         type == EVENT_DOOR || type == EVENT_ENCOUNTER_ENDED) &&
        !event->name)
        return "name";
    if (type == EVENT_ENCOUNTER_ENDED && !event->outcome)
        return "outcome";
    if (type == EVENT_TIME_SKIPPED && event->seconds == 0)
        return "seconds";
    if (type == EVENT_COMMAND_FAILED && !event->command)
        return "command";
    if (type == EVENT_GONE && !event->npc && !event->player && !event->item)
        return "npc";
    return type == EVENT_INCIDENT && !event->has_pos ? "pos" : NULL;
}

const char *frame_finish_event(struct event *event)
{
    static const char *const sources[] = {"self", "friendly", "environment", NULL};
    int source = event->source ? field_name_index(sources, event->source) : -1;
    if (source >= 0)
        event->source = sources[source];
    /* Engines that write every field give a zero pos, which for a crime means the player's. */
    if (event->type == EVENT_CRIME && vec_is_zero(event->pos))
        event->has_pos = false;
    return missing_field(event);
}

void *frame_read_event(struct frame_reader *in)
{
    struct event *event = arena_take(in->json.arena, sizeof *event);
    const char *type = NULL;
    size_t notices_before = in->message->notices.count;
    for (const char *key = reader_key(&in->json); key; key = reader_key(&in->json))
        read_event_key(in, event, &type, key);

    int known = type ? field_name_index(event_words, type) : -1;
    if (type && known < 0) {
        in->message->notices.count = notices_before; /* its keys are no further news */
        frame_warn_once(in, "unknown event type \"%s\"", type);
        return NULL;
    }
    event->type = known < 0 ? EVENT_SIGNAL : (enum event_type)known;
    const char *missing = type ? frame_finish_event(event) : "type";
    if (missing)
        frame_spoil(in, missing, "is missing or empty");
    return frame_is_spoiled(in, NULL) ? NULL : event;
}
