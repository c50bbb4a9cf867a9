#include "embed/world_handle.h"

#include "embed/sized.h"

static director_status check_usable(const director_world *world, director_error *error)
{
    if (!world)
        return error_bad_argument(error, "world", "not be NULL");
    return world->is_lost ? error_set(error, DIRECTOR_LOST, "lost", "",
                                      "the world was lost in an earlier call; free it, and open a "
                                      "new one from a save")
                          : DIRECTOR_OK;
}

director_status world_handle_change(director_world *world, call_work *work, void *arguments,
                                    director_error *error)
{
    director_status status = check_usable(world, error);
    if (status != DIRECTOR_OK)
        return status;
    struct call call = {.heap = &world->heap, .pool = &world->pool};
    status = call_run(&call, work, arguments, error);
    world->is_lost = call.stopped_with != DIRECTOR_OK;
    return world->is_lost ? DIRECTOR_LOST : status;
}

director_status world_handle_read(director_world *world, call_work *work, void *arguments,
                                  director_error *error)
{
    director_status status = check_usable(world, error);
    if (status != DIRECTOR_OK)
        return status;
    heap_clear(&world->answer_heap);
    struct call call = {.heap = &world->answer_heap, .pool = &world->pool};
    return call_run(&call, work, arguments, error);
}

struct making {
    director_world *world;
    const char *name;
};

static void make_session(void *arguments, struct fault *fault)
{
    struct making *making = arguments;
    if (world_id_is_valid(making->name))
        making->world->session = session_new(making->name, making->world->config->config, "");
    else
        fault_set(fault, STATUS_BAD_REQUEST, "bad_argument", "options.name",
                  "a world's name is 1 to 64 of A-Z a-z 0-9 . _ -, and does not begin with a dot");
}

director_status director_world_new(director_config *config, const director_world_options *options,
                                   director_world **world, director_error *error)
{
    director_world_options given = {0};
    if (!world)
        return error_bad_argument(error, "world", "not be NULL");
    *world = NULL;
    if (!config)
        return error_bad_argument(error, "config", "not be NULL");
    if (!sized_read(&given, sizeof given, options))
        return error_bad_argument(error, "options.size", "be the size of the options");

    struct allocator allocator = {given.allocator, given.allocator_context};
    director_world *made = allocator_resize(allocator, NULL, sizeof *made);
    if (!made)
        return error_no_memory(error);
    *made =
        (director_world){.heap.allocator = allocator,
                         .answer_heap.allocator = allocator,
                         .config = config_handle_hold(config),
                         .recording = {.journal.is_on = given.recordings & DIRECTOR_JOURNAL,
                                       .telemetry.is_on = given.recordings & DIRECTOR_TELEMETRY}};
    struct making making = {made, text_given(given.name) ? given.name : "embedded"};
    struct call call = {.heap = &made->heap, .pool = &made->pool};
    director_status status = call_run(&call, make_session, &making, error);
    if (status == DIRECTOR_OK)
        *world = made;
    else
        director_world_free(made);
    return status;
}

void director_world_free(director_world *world)
{
    if (!world)
        return;
    recording_release(&world->recording);
    heap_clear(&world->answer_heap);
    heap_clear(&world->heap);
    director_config_free(world->config);
    allocator_resize(world->heap.allocator, world, 0);
}

/* Tools tell plays apart by their epochs. No decision depends on one. */
static void open_with(director_world *world, const struct request *request, struct fault *fault)
{
    char epoch[NAME_SIZE + WORD_SIZE];
    TEXT_FORMAT(epoch, "%s %p %lld", world->session->epoch, (void *)world, (long long)time(NULL));
    uint64_t hash = text_hash(epoch) * 0x9e3779b97f4a7c15U;
    TEXT_FORMAT(epoch, "g%09llx", (unsigned long long)(hash >> 28));
    if (!session_open(world->session, request, epoch, fault))
        return;
    world->is_open = true;
    recording_begin(&world->recording, world->session, request->reset && !request->save);
}

void world_handle_ensure_open(director_world *world)
{
    if (!world->is_open)
        open_with(world, &(struct request){.difficulty = world->session->world->actors.difficulty},
                  &(struct fault){0});
}

struct opening {
    director_world *world;
    director_open_options options;
};

static void open_as_asked(void *arguments, struct fault *fault)
{
    const struct opening *opening = arguments;
    const director_open_options *options = &opening->options;
    struct request request = {.seed = text_given(options->seed) ? options->seed : NULL,
                              .save = text_given(options->save) ? options->save : NULL,
                              .difficulty = options->difficulty,
                              .reset = options->reset};
    if (request.difficulty >= 0 && request.difficulty <= REQUEST_DIFFICULTY_MAX)
        open_with(opening->world, &request, fault);
    else
        fault_set(fault, STATUS_BAD_REQUEST, "bad_request", "difficulty",
                  "difficulty must be a number from 0 to %g", REQUEST_DIFFICULTY_MAX);
}

director_status director_world_open(director_world *world, const director_open_options *options,
                                    director_error *error)
{
    struct opening opening = {.world = world};
    if (!sized_read(&opening.options, sizeof opening.options, options))
        return error_bad_argument(error, "options.size", "be the size of the options");
    return world_handle_change(world, open_as_asked, &opening, error);
}

static void close_epoch(void *arguments, struct fault *fault)
{
    director_world *world = arguments;
    (void)fault;
    if (world->is_open)
        recording_end(&world->recording);
    world->is_open = false;
}

director_status director_world_close(director_world *world, director_error *error)
{
    return world_handle_change(world, close_epoch, world, error);
}
