/* A host of libdirector, for tests. A call that is not expected to fail fails the test if it does.
 */
#ifndef TESTS_EMBED_HOST_H
#define TESTS_EMBED_HOST_H

#include "embed/director.h"
#include "tests/daemon/daemon_fixture.h"

extern director_error last_error;

#define assert_works(call) check_works(call, __FILE__, __LINE__)
void check_works(director_status status, const char *file, int line);

/* Named w. `config` is a config's text. */
director_world *world_from(const char *config, uint64_t recordings);
void open_world(director_world *world, const char *seed, const char *save);
/* These last until the program ends. */
const char *save_of(director_world *world);
const char *reply_to_json(director_world *world, const char *frame);
/* Sends the frame as structs, and gives the reply as the daemon would have written it. */
json_t *reply_to_structs(director_world *world, const char *frame);

/* A map with the mesh of town_json. */
const char *town_map(int side);
/* For a frame in the usual form, with positions as objects. It lives in the arena. */
director_frame structs_of(const char *frame, struct arena *arena);
/* Fails the test unless the two are equal, apart from their epochs. */
void assert_same_reply(const json_t *reply, const json_t *expected);

/* Appends what is waiting of a recording to a file. */
void take_into(director_world *world, int recording, const char *path);

#endif
