#include "ctl/rerun_source.h"

#include <errno.h>

#include "codec/source.h"
#include "ctl/frames_file.h"
#include "engine/folder.h"
#include "engine/replay.h"

enum { SEGMENT_BYTES_MAX = 1 << 30 };

/* A segment that is being replayed. */
struct reel {
    struct bytes bytes;
    struct replay replay;
};

static struct reel *reel_open(const char *world, const char *path)
{
    struct reel *reel = alloc_zeroed(sizeof *reel);
    reel->bytes = file_read(path, SEGMENT_BYTES_MAX);
    if (reel->bytes.data)
        replay_open(&reel->replay, world, reel->bytes, NULL);
    else
        reel->replay.failure = strerror(errno);
    return reel;
}

static void reel_close(struct reel *reel)
{
    if (!reel)
        return;
    replay_close(&reel->replay);
    free(reel->bytes.data);
    free(reel);
}

/* Not so after an `open`, or where a segment between has been pruned or was never written. */
static bool goes_on(const struct reel *last, const struct game *next)
{
    return last && text_equal(last->replay.game->epoch, next->epoch) &&
           last->replay.game->frames == next->frames;
}

static void end_play(struct rerun *rerun, json_t *plays)
{
    json_t *play = rerun->play ? rerun_end(rerun) : NULL;
    if (json_get_number(play, "frames") > 0)
        json_array_append(plays, play);
    json_decref(play);
}

/* The play's account of the stretch that this segment's release recorded. */
static json_t *stretch_for(json_t *play, const struct replay *replay)
{
    json_t *releases = json_object_get(play, "releases");
    json_t *stretch = json_array_get(releases, json_array_size(releases) - 1);
    if (text_equal(json_get_text(stretch, "release"), replay->stamp.release))
        return stretch;
    stretch = json_object();
    json_put_text(stretch, "release", replay->stamp.release);
    json_put_number(stretch, "from", replay->game->world->tick.time_s);
    json_array_append_new(releases, stretch);
    return stretch;
}

/* Another release may well decide otherwise. That is a fault only in the one that recorded it. */
static bool play_reel(struct rerun *rerun, struct replay *replay, const char *path)
{
    json_t *stretch = stretch_for(rerun->play, replay);
    bool is_own = text_equal(replay->stamp.release, PACKAGE_VERSION);
    bool told = false;
    while (replay_next(replay)) {
        double time_s = replay->game->world->tick.time_s;
        if (replay->divergence && !json_object_get(stretch, "differs_at"))
            json_put_number(stretch, "differs_at", time_s);
        if (replay->divergence && is_own && !told)
            told = ctl_fail(
                "%s: at game time %.15g, this release decides otherwise than it did when it "
                "recorded the journal",
                path, time_s);
        if (replay->refused)
            json_put_number(stretch, "refused", json_get_number(stretch, "refused") + 1);
        else
            rerun_step(rerun, &replay->record);
    }
    if (replay->failure)
        ctl_fail("%s: the journal %s", path, replay->failure);
    if (replay->divergence || replay->failure)
        json_put(rerun->play, "verified", json_false());
    return !replay->failure && !(replay->divergence && is_own);
}

static void find_last_epoch(const char *world, const struct list *segments, char epoch[WORD_SIZE])
{
    for (size_t i = segments->count; i-- > 0 && !epoch[0];) {
        struct reel *reel = reel_open(world, ((struct folder_file *)segments->items[i])->path);
        const struct game *game = reel->replay.game;
        while (game && !game->frames && replay_next(&reel->replay))
            continue;
        if (game && game->frames)
            text_copy(epoch, WORD_SIZE, game->epoch);
        reel_close(reel);
    }
}

bool rerun_journal(struct rerun *rerun, const char *world, const struct list *segments,
                   const char *epoch, json_t *plays)
{
    char wanted[WORD_SIZE] = "";
    if (epoch && text_equal(epoch, "last"))
        find_last_epoch(world, segments, wanted);
    else
        TEXT_SET(wanted, epoch);
    bool sound = true;
    struct reel *last = NULL;
    FOR_EACH (const struct folder_file, file, segments) {
        struct reel *reel = reel_open(world, file->path);
        struct game *game = reel->replay.game;
        if (!game)
            sound = !ctl_fail("%s: %s%s", file->path, reel->bytes.data ? "the journal " : "",
                              reel->replay.failure);
        if (!game || (wanted[0] && !text_equal(wanted, game->epoch))) {
            reel_close(reel);
            continue;
        }
        if (goes_on(last, game)) {
            rerun_continue(rerun, game);
        } else {
            end_play(rerun, plays);
            rerun_begin(rerun, game, reel->replay.stamp.release);
            json_put(rerun->play, "releases", json_array());
            json_put(rerun->play, "verified", json_true());
        }
        reel_close(last);
        last = reel;
        sound = play_reel(rerun, &reel->replay, file->path) && sound;
    }
    end_play(rerun, plays);
    reel_close(last);
    return sound;
}

/* As with `feed`, a refused frame is told of, and the rest go on. */
static void play_lines(struct rerun *rerun, struct game *game, struct frames_file *file)
{
    struct arena arena = {0};
    while (frames_file_next(file)) {
        struct journal_record input = {JOURNAL_FRAME, 0, file->line, file->length};
        struct frame_message message;
        struct fault fault = {0};
        int64_t frames = game->frames;
        arena_rewind(&arena);
        if (!replay_input(game, &input, &arena, &message, &fault))
            frames_file_blame(file, fault.message);
        if (game->frames > frames)
            rerun_step(rerun, &input);
    }
    arena_free(&arena);
}

bool rerun_frames(struct rerun *rerun, const char *file, const struct config *config,
                  const char *seed, json_t *plays)
{
    struct frames_file frames;
    if (!frames_file_open(&frames, file))
        return false;
    char epoch[WORD_SIZE];
    char source[FOLDER_PATH_SIZE];
    TEXT_FORMAT(source, "%s %s", file, seed ? seed : "");
    TEXT_FORMAT(epoch, "r%08x", (unsigned)rerun_hash(config, source));
    struct game *game = game_new("replay", config, "");
    game_open(game, &(struct request){.seed = seed}, epoch, &(struct fault){0});
    rerun_begin(rerun, game, PACKAGE_VERSION);
    play_lines(rerun, game, &frames);
    end_play(rerun, plays);
    game_free(game);
    return frames_file_close(&frames);
}
