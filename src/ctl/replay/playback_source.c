#include "ctl/replay/playback_source.h"

#include <errno.h>

#include "ctl/common/frames_file.h"
#include "platform/file.h"
#include "platform/folder.h"
#include "storage/replay.h"

enum { SEGMENT_BYTES_MAX = 1 << 30 };

/* A file of the daemon's is one segment. One that the library's host wrote may hold several. */
struct journal_file {
    struct bytes bytes;
    size_t read;
    char folder[FOLDER_PATH_SIZE];
};

/* False sets errno. */
static bool journal_file_open(struct journal_file *file, const char *path)
{
    folder_of(path, file->folder);
    file->read = 0;
    file->bytes = file_read(path, SEGMENT_BYTES_MAX);
    return file->bytes.data != NULL;
}

/* Once the file is gone, the replay's session can still be looked at. */
static struct replay *open_next_segment(struct journal_file *file, const char *world)
{
    struct replay *replay = alloc_zeroed(sizeof *replay);
    struct bytes segment = {.data = file->bytes.data + file->read};
    segment.size = journal_segment_size(segment.data, file->bytes.size - file->read);
    file->read += segment.size;
    replay_open(replay, world, segment, file->folder, NULL);
    return replay;
}

static void close_segment(struct replay *replay)
{
    if (replay)
        replay_close(replay);
    free(replay);
}

/* False after an `open`, or if a segment in between was pruned or never written. */
static bool goes_on(const struct replay *last, const struct session *next)
{
    return last && text_equal(last->session->epoch, next->epoch) &&
           last->session->frames == next->frames;
}

static void end_play(struct playback *playback, json_t *plays)
{
    json_t *play = playback->play ? playback_end(playback) : NULL;
    if (json_get_number(play, "frames") > 0)
        json_array_append(plays, play);
    json_decref(play);
}

/* The play's account of the stretch that this segment's release recorded. */
static json_t *stretch_for(json_t *play, const struct replay *replay)
{
    json_t *releases = json_object_get(play, "releases");
    json_t *stretch = json_array_get(releases, json_array_size(releases) - 1);
    if (text_equal(json_get_text(stretch, "release"), replay->header.release))
        return stretch;
    stretch = json_object();
    json_put_text(stretch, "release", replay->header.release);
    json_put_number(stretch, "from", replay->session->world->tick.time_s);
    json_array_append_new(releases, stretch);
    return stretch;
}

/* Different decisions are an error only if this same release recorded the segment. */
static bool play_file(struct playback *playback, struct replay *replay, const char *path)
{
    json_t *stretch = stretch_for(playback->play, replay);
    bool is_own = text_equal(replay->header.release, PACKAGE_VERSION);
    bool told = false;
    while (replay_next(replay)) {
        double time_s = replay->session->world->tick.time_s;
        if (replay->divergence && !json_object_get(stretch, "differs_at"))
            json_put_number(stretch, "differs_at", time_s);
        if (replay->lacks_mesh && !told)
            told = ctl_fail("%s: the journal names a navigation mesh whose file is missing or "
                            "damaged; copy the world's whole folder",
                            path);
        if (replay->divergence && is_own && !told)
            told = ctl_fail(
                "%s: at game time %.15g, this release decides differently than it did when it "
                "recorded the journal",
                path, time_s);
        if (replay->refused)
            json_put_number(stretch, "refused", json_get_number(stretch, "refused") + 1);
        else
            playback_step(playback, &replay->record);
    }
    if (replay->failure)
        ctl_fail("%s: the journal %s", path, replay->failure);
    if (replay->divergence || replay->failure)
        json_put(playback->play, "verified", json_false());
    return !replay->failure && !(replay->divergence && is_own);
}

static void find_last_epoch(const char *world, const struct list *segments, char epoch[WORD_SIZE])
{
    for (size_t i = segments->count; i-- > 0 && !epoch[0];) {
        struct journal_file file;
        if (!journal_file_open(&file, ((struct folder_file *)segments->items[i])->path))
            continue;
        while (file.read < file.bytes.size) {
            struct replay *replay = open_next_segment(&file, world);
            const struct session *session = replay->session;
            while (session && !session->frames && replay_next(replay))
                continue;
            if (session && session->frames)
                text_copy(epoch, WORD_SIZE, session->epoch);
            close_segment(replay);
        }
        free(file.bytes.data);
    }
}

/* The playing of one world's journal. */
struct journal_pass {
    struct playback *playback;
    json_t *plays;
    char wanted[WORD_SIZE]; /* an epoch, or "" for all */
    struct replay *last;
};

/* Takes the replay. */
static bool play_segment(struct journal_pass *pass, struct replay *replay, const char *path)
{
    struct playback *playback = pass->playback;
    struct session *session = replay->session;
    if (!session)
        ctl_fail("%s: the journal %s", path, replay->failure);
    if (!session || (pass->wanted[0] && !text_equal(pass->wanted, session->epoch))) {
        close_segment(replay);
        return session != NULL;
    }
    if (goes_on(pass->last, session)) {
        playback_continue(playback, session);
    } else {
        end_play(playback, pass->plays);
        playback_begin(playback, session, replay->header.release, replay->telemetry);
        json_put(playback->play, "releases", json_array());
        json_put(playback->play, "verified", json_true());
    }
    close_segment(pass->last);
    pass->last = replay;
    return play_file(playback, replay, path);
}

bool playback_journal(struct playback *playback, const char *world, const struct list *segments,
                      const char *epoch, json_t *plays)
{
    struct journal_pass pass = {.playback = playback, .plays = plays};
    if (epoch && text_equal(epoch, "last"))
        find_last_epoch(world, segments, pass.wanted);
    else
        TEXT_SET(pass.wanted, epoch);
    bool sound = true;
    FOR_EACH (const struct folder_file, listed, segments) {
        struct journal_file file;
        if (!journal_file_open(&file, listed->path)) {
            sound = !ctl_fail("%s: %s", listed->path, strerror(errno));
            continue;
        }
        do
            sound = play_segment(&pass, open_next_segment(&file, world), listed->path) && sound;
        while (file.read < file.bytes.size);
        free(file.bytes.data);
    }
    end_play(playback, plays);
    close_segment(pass.last);
    return sound;
}

/* As with `feed`, a refused frame is reported, and the rest are still run. */
static void play_lines(struct playback *playback, struct session *session, struct frames_file *file)
{
    struct arena arena = {0};
    while (frames_file_next(file)) {
        struct journal_record input = {JOURNAL_FRAME, 0, file->line, file->length};
        struct frame_message message;
        struct fault fault = {0};
        int64_t frames = session->frames;
        arena_rewind(&arena);
        if (!replay_input(session, &input, &arena, &message, &fault))
            frames_file_blame(file, fault.message);
        if (session->frames > frames)
            playback_step(playback, &input);
    }
    arena_free(&arena);
}

bool playback_frames(struct playback *playback, const char *file, const struct config *config,
                     const char *seed, json_t *plays)
{
    struct frames_file frames;
    if (!frames_file_open(&frames, file))
        return false;
    char epoch[WORD_SIZE];
    char source[FOLDER_PATH_SIZE];
    TEXT_FORMAT(source, "%s %s", file, seed ? seed : "");
    TEXT_FORMAT(epoch, "r%08x", (unsigned)playback_hash(config, source));
    struct session *session = session_new("replay", config, "");
    session_open(session, &(struct request){.seed = seed}, epoch, &(struct fault){0});
    playback_begin(playback, session, PACKAGE_VERSION, NULL);
    play_lines(playback, session, &frames);
    end_play(playback, plays);
    session_free(session);
    return frames_file_close(&frames);
}
