#include "tests/fuzz/fuzz.h"

#include "config/source.h"
#include "json/json_out.h"
#include "lib/replies.h"
#include "lib/save.h"

const struct config *fuzz_config(void)
{
    static struct config *config;
    static struct problems problems;
    static const char text[] =
        "{\"extends\": \"city\", \"items\": {\"medkit\": {\"restores\": {\"health\": 40}, "
        "\"max_per_hour\": 9}}, \"spawners\": {\"supply\": {\"roster\": \"medkit\"}}}";
    if (!config)
        config = config_parse("fuzz.json", text, strlen(text), &problems);
    return config;
}

bool fuzz_names_a_path(const char *text, size_t size)
{
    struct problems problems = {0};
    struct source *source = source_parse("fuzz.json", text, size, &problems);
    const json_t *json = source ? source->json : NULL;
    const json_t *mesh = json_object_get(json_object_get(json, "map"), "mesh");
    bool is_path = strchr(json_get_text(json, "extends"), '/') || json_get_text(mesh, "file")[0];
    if (source)
        source_free(source);
    problems_free(&problems);
    return is_path;
}

bool fuzz_next_line(const uint8_t **data, size_t *size, const char **line, size_t *length)
{
    if (!*size)
        return false;
    const uint8_t *end = memchr(*data, '\n', *size);
    *line = (const char *)*data;
    *length = end ? (size_t)(end - *data) : *size;
    *data += *length + (end != NULL);
    *size -= *length + (end != NULL);
    return true;
}

static void write_out(json_t *reply)
{
    fuzz_require(json_dumpb(reply, NULL, 0, JSON_OUT_FLAGS) > 0, "a reply is JSON");
    json_decref(reply);
}

static void check_reply(const struct session *session, const struct frame *frame, bool duplicate)
{
    struct dump reply = {0};
    reply_to_frame(&reply, session, frame, duplicate);
    write_out(json_loadb(reply.text, reply.length, 0, NULL));
    free(reply.text);
}

void fuzz_apply_frame(struct session *session, const char *body, size_t length)
{
    struct arena arena = {0};
    struct frame_message message;
    struct fault fault = {0};
    bool duplicate;
    if (frame_read(session->config, body, length, &arena, &message, &fault) &&
        session_frame(session, &message, &duplicate, &fault))
        check_reply(session, &message.frame, duplicate);
    else
        fuzz_require(fault.status / 100 == 4 && fault.message[0], "a refusal says why");
    arena_free(&arena);
}

void fuzz_play_on(struct session *session)
{
    write_out(reply_world(session, true));
    session_open(session, &(struct request){0}, "next", &(struct fault){0});
    for (int second = 0; second < 4; second++) {
        char frame[2 * MESSAGE_SIZE];
        TEXT_FORMAT(frame,
                    "{\"time\":%d,\"players\":[{\"id\":\"p1\",\"pos\":[%d,0,0],\"health\":%d}],"
                    "\"npcs\":[{\"id\":\"d1\",\"archetype\":\"cop\",\"pos\":[9,0,0]}],"
                    "\"events\":[{\"type\":\"crime\",\"player\":\"p1\",\"name\":\"murder\"}]}",
                    second, second < 2 ? 0 : 550, 100 - 20 * second);
        fuzz_apply_frame(session, frame, strlen(frame));
    }
    write_out(reply_why(session));
    char *save = save_write(session);
    struct fault fault = {0};
    fuzz_require(save_load(session, save, &fault), fault.message);
    free(save);
}
