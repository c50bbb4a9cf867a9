#include "embed/config_handle.h"

#include "embed/sized.h"
#include "json/json_dump.h"

struct loading {
    director_config_options options;
    director_config *handle;
    const char *errors;
};

const char *director_version(void)
{
    return PACKAGE_VERSION;
}

static const char *describe_problems(const struct problems *problems, bool errors)
{
    struct dump lines = {0};
    FOR_EACH (const struct problem, problem, &problems->list) {
        char line[2 * sizeof *problem];
        if (problem->is_error != errors)
            continue;
        problem_describe(problem, line, sizeof line);
        dump_raw(&lines, lines.length ? "\n" : "");
        dump_raw(&lines, line);
    }
    dump_bytes(&lines, "", 1);
    return lines.text;
}

static void load(void *arguments, struct fault *fault)
{
    struct loading *loading = arguments;
    const char *name = loading->options.name;
    const char *text = loading->options.text;
    struct problems problems = {0};
    loading->handle->config =
        text ? config_parse(name ? name : "config", text, strlen(text), &problems)
             : config_load(name, &problems);
    loading->handle->warnings = describe_problems(&problems, false);
    FOR_EACH (const struct problem, problem, &problems.list)
        if (problem->is_error)
            fault_set(fault, STATUS_UNPROCESSABLE, "bad_config", problem->path, "%s",
                      problem->text);
    if (problems.errors)
        loading->errors = describe_problems(&problems, true);
    problems_free(&problems);
}

static bool files_are_sound(const director_file *files, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!files || !files[i].name || (!files[i].data && files[i].size))
            return false;
    return true;
}

director_status director_config_new(const director_config_options *options,
                                    director_config **config, director_error *error)
{
    struct loading loading = {0};
    const director_config_options *given = &loading.options;
    if (!config)
        return error_bad_argument(error, "config", "not be NULL");
    *config = NULL;
    if (!sized_read(&loading.options, sizeof loading.options, options))
        return error_bad_argument(error, "options.size", "be the size of the options");
    if (!files_are_sound(given->files, given->file_count))
        return error_bad_argument(error, "options.files", "each have a name and data");

    struct allocator allocator = {given->allocator, given->allocator_context};
    director_config *handle = loading.handle = allocator_resize(allocator, NULL, sizeof *handle);
    if (!handle)
        return error_no_memory(error);
    *handle = (director_config){.holders = 1, .heap.allocator = allocator};
    struct call call = {.heap = &handle->heap,
                        .pool = &handle->pool,
                        .files = given->files,
                        .file_count = given->file_count};
    director_status status = call_run(&call, load, &loading, error);
    if (error && loading.errors)
        TEXT_SET(error->message, loading.errors);
    if (status == DIRECTOR_OK)
        *config = handle;
    else
        director_config_free(handle);
    return status;
}

const char *director_config_warnings(const director_config *config)
{
    return config ? config->warnings : "";
}

director_config *config_handle_hold(director_config *config)
{
    config->holders++;
    return config;
}

void director_config_free(director_config *config)
{
    if (!config || --config->holders > 0)
        return;
    heap_clear(&config->heap);
    allocator_resize(config->heap.allocator, config, 0);
}
