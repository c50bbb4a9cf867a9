/* The functions that only read a world. If memory runs out in one of these, the world goes on. */
#include "embed/world_handle.h"
#include "lib/replies.h"
#include "lib/save.h"

struct question {
    const director_world *world;
    const char *(*write)(const struct session *session);
    const char *answer;
};

static void find_answer(void *arguments, struct fault *fault)
{
    struct question *question = arguments;
    (void)fault;
    question->answer = question->write(question->world->session);
}

static director_status ask(director_world *world, const char *(*write)(const struct session *),
                           const char **answer, director_error *error)
{
    struct question question = {.world = world, .write = write};
    if (!answer)
        return error_bad_argument(error, "the place for the answer", "not be NULL");
    director_status status = world_handle_read(world, find_answer, &question, error);
    *answer = question.answer;
    return status;
}

static const char *text_of(json_t *json)
{
    struct dump dump = {0};
    dump_json_new(&dump, json);
    dump_bytes(&dump, "", 1);
    return dump.text;
}

static const char *write_save(const struct session *session)
{
    return save_write(session);
}

static const char *write_why(const struct session *session)
{
    return text_of(reply_why(session));
}

static const char *write_description(const struct session *session)
{
    return text_of(reply_world(session, true));
}

director_status director_world_save(director_world *world, const char **save, director_error *error)
{
    return ask(world, write_save, save, error);
}

director_status director_world_why(director_world *world, const char **json, director_error *error)
{
    return ask(world, write_why, json, error);
}

director_status director_world_describe(director_world *world, const char **json,
                                        director_error *error)
{
    return ask(world, write_description, json, error);
}

const void *director_world_take(director_world *world, int recording, size_t *size)
{
    struct bytes taken = {0};
    if (world && size && recording == DIRECTOR_JOURNAL)
        taken = tape_take(&world->recording.journal);
    else if (world && size && recording == DIRECTOR_TELEMETRY)
        taken = tape_take(&world->recording.telemetry);
    if (size)
        *size = taken.size;
    return taken.data ? taken.data : "";
}
