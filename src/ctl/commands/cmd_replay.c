
#include "ctl/common/outfile.h"
#include "ctl/common/print.h"
#include "ctl/common/time_range.h"
#include "ctl/replay/playback_show.h"
#include "ctl/replay/playback_source.h"
#include "ctl/simulate/sim_flags.h"
#include "storage/store.h"
#include "storage/world_folder.h"

static const char JOURNAL_SUFFIX[] = ".journal";
static const char CAVEAT[] =
    "The recorded player does not react to changed spawns: the frames still hold the old NPCs\n"
    "and the old wounds. To see how a player would fare, use `directorctl simulate`.";

struct job {
    struct playback playback;
    const char *frames_file; /* NULL for a journal */
    char world[WORLD_ID_SIZE];
    struct list segments;
    struct config *base, *other;
};

static bool find_only_world(const char *state, const char *worlds, char world[WORLD_ID_SIZE])
{
    struct list ids = {0};
    char names[MESSAGE_SIZE] = "";
    world_folders_list_any(worlds, &ids);
    FOR_EACH (const char, id, &ids)
        TEXT_JOIN(names, "%s", id);
    size_t count = ids.count;
    list_free(&ids);
    text_copy(world, WORLD_ID_SIZE, names);
    if (count != 1)
        ctl_fail("%s holds %zu worlds%s%s", state, count, count ? ", so name one: " : "", names);
    return count == 1;
}

static bool find_in_state(struct job *job, struct ctl *ctl, const char *world)
{
    char state[FOLDER_PATH_SIZE];
    char worlds[STORE_PATH_SIZE];
    char path[FOLDER_PATH_SIZE];
    TEXT_SET(job->world, world);
    if (!ctl_state_folder(ctl, state))
        return false;
    store_path(&(struct store){.folder = state}, "", "", worlds);
    if (!world && !find_only_world(state, worlds, job->world))
        return false;
    world_folder_find(worlds, job->world, path);
    folder_list(path, JOURNAL_SUFFIX, &job->segments);
    return job->segments.count ||
           !ctl_fail("\"%s\" is not a journal file, and %s has no journal of such a world",
                     job->world, state);
}

static bool resolve_folder_of(const char *file, char folder[FOLDER_PATH_SIZE])
{
    if (!folder_resolve(file, folder))
        return false;
    folder[path_folder_length(folder) - 1] = '\0';
    return true;
}

/* A journal does not hold its world's id, which is the name of its folder. */
static bool name_world(struct job *job, const char *source)
{
    const struct folder_file *first = job->segments.items[0];
    const struct folder_file *last = job->segments.items[job->segments.count - 1];
    char folders[2][FOLDER_PATH_SIZE];
    bool is_one = resolve_folder_of(first->path, folders[0]) &&
                  resolve_folder_of(last->path, folders[1]) && text_equal(folders[0], folders[1]);
    if (!is_one || !world_folder_id(path_name(folders[0]), job->world))
        TEXT_SET(job->world, "replay");
    return is_one ||
           !ctl_fail("%s holds several worlds; name one, with --state %s", source, source);
}

static bool find_source(struct job *job, struct ctl *ctl)
{
    const char *source = ctl->arguments[0];
    if (!source)
        return find_in_state(job, ctl, NULL);
    enum file_kind kind = file_facts(source).kind;
    if (kind != KIND_MISSING ? kind != KIND_FOLDER && !text_ends_with(source, JOURNAL_SUFFIX)
                             : !world_id_is_valid(source) || text_equal(source, "-") ||
                                   text_ends_with(source, ".jsonl")) {
        job->frames_file = source;
        return true;
    }
    folder_list(source, JOURNAL_SUFFIX, &job->segments);
    if (job->segments.count)
        return name_world(job, source);
    return world_id_is_valid(source) ? find_in_state(job, ctl, source)
                                     : !ctl_fail("%s holds no journal", source);
}

static int choose_configs(struct job *job, const struct ctl *ctl)
{
    const char *base = ctl_flag(ctl, "base");
    const char *other = ctl_flag(ctl, "config");
    if (!job->frames_file && (base || ctl_flag(ctl, "seed")))
        return ctl_misuse(ctl,
                          "a journal holds its own config and seed; to compare, give --config");
    if (job->frames_file && ctl_flag(ctl, "epoch"))
        return ctl_misuse(ctl, "--epoch is for a journal");
    if (job->frames_file && !base) {
        base = other;
        other = NULL;
    }
    if ((job->frames_file && !(job->base = sim_flags_config(base))) ||
        (other && !(job->other = sim_flags_config(other))))
        return EXIT_FAILURE;
    job->playback.other_config = job->other;
    job->playback.keeps_meters = job->other || job->frames_file || ctl->json;
    return 0;
}

static bool are_verified(const json_t *plays)
{
    for (size_t i = 0; i < json_array_size(plays); i++)
        if (!json_is_true(json_object_get(json_array_get(plays, i), "verified")))
            return false;
    return true;
}

static int replay(struct job *job, const struct ctl *ctl)
{
    struct outfile telemetry;
    const char *name = ctl_flag(ctl, "telemetry");
    if (name && !outfile_open(&telemetry, name))
        return EXIT_FAILURE;
    job->playback.telemetry = name ? telemetry.stream : NULL;
    json_t *plays = json_array();
    bool sound = job->frames_file ? playback_frames(&job->playback, job->frames_file, job->base,
                                                    ctl_flag(ctl, "seed"), plays)
                                  : playback_journal(&job->playback, job->world, &job->segments,
                                                     ctl_flag(ctl, "epoch"), plays);
    bool any = json_array_size(plays) > 0;
    sound = (!name || outfile_close(&telemetry, any)) && sound;
    json_t *result = json_object();
    json_put_text(result, "release", PACKAGE_VERSION);
    json_put_text(result, "base", job->base ? job->base->name : "recorded");
    json_put_given(result, "other", job->other ? job->other->name : NULL);
    if (!job->frames_file)
        json_put(result, "verified", json_boolean(sound && are_verified(plays)));
    json_put_given(result, "note", job->other || job->frames_file ? CAVEAT : NULL);
    json_put(result, "plays", plays);
    if (any && !(name && text_equal(name, "-")))
        print_answer(ctl, json_incref(result), playback_show);
    else if (!any && sound)
        ctl_fail("there is no frame to replay in the chosen part");
    json_decref(result);
    return any && sound ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int run(struct ctl *ctl)
{
    struct job job = {0};
    int status = time_range_read(ctl, &job.playback.span_s) ? 0 : EXIT_USAGE;
    if (!status)
        status = find_source(&job, ctl) ? choose_configs(&job, ctl) : EXIT_FAILURE;
    if (!status)
        status = replay(&job, ctl);
    list_free(&job.segments);
    config_free(job.base);
    config_free(job.other);
    return status;
}

static const struct flag flags[] = {
    {"config", "CONFIG",
     "compare with a run on this config; frames with no --base run on it alone"},
    {"base", "CONFIG", "for a file of frames, the config to compare with"},
    {"seed", "SEED", "for a file of frames, the seed"},
    {"telemetry", "FILE", "also write the run's telemetry, for report and export"},
    TIME_RANGE_FLAGS,
    {0},
};

const struct ctl_command replay_command = {
    "replay",
    "[WORLD|FILE|FOLDER]",
    0,
    1,
    "Run a journal or a file of frames again, to verify it or to try another config",
    flags,
    run};
