# One Makefile for the whole tree. Each folder lists its own files in a local.mk.

AM_CPPFLAGS = -I$(top_srcdir) -I$(top_srcdir)/src $(DEPS_CFLAGS)
# Fused multiply-adds would make decisions differ from one processor to another.
AM_CFLAGS = -std=c17 -ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow -Wconversion \
	-Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wvla $(WERROR_CFLAGS) $(SANITIZER_CFLAGS)
# The programs and libdirector are linked from the same objects.
AM_CFLAGS += -fPIC -fno-semantic-interposition

ARFLAGS = cr

# In the order in which they depend on each other.
SHARED_LIBS = libdashboard.a libstorage.a libjournal.a libtelemetry.a libsession.a libprotocol.a \
	libconfig.a libmeshes.a libjson.a libplatform.a libutil.a libspawners.a libcore.a

bin_PROGRAMS =
noinst_LIBRARIES =
check_LIBRARIES =
check_PROGRAMS =
TESTS =
CLEANFILES =
EXTRA_DIST = README.md bootstrap docs/architecture.md docs/cookbook.md docs/pacing.md \
	docs/pacing.svg docs/pacing-chart.sh docs/pacing-story.json docs/pacing-supplies.json \
	docs/windows.md

include director/local.mk
include spawners/local.mk
include config/local.mk
include config/packaging/local.mk
include src/util/local.mk
include src/platform/local.mk
include src/json/local.mk
include src/meshes/local.mk
include src/config/local.mk
include src/protocol/local.mk
include src/lib/local.mk
include src/telemetry/local.mk
include src/journal/local.mk
include src/embed/local.mk
include src/storage/local.mk
include src/dashboard/local.mk
include src/daemon/local.mk
include src/sim/local.mk
include src/ctl/local.mk
include src/adapters/local.mk
include man/local.mk
include tests/local.mk
include tests/browser/local.mk
include tests/daemon/local.mk
include tests/doom/local.mk
include tests/embed/local.mk
include tests/packaging/local.mk
include tests/stored/local.mk
include tests/telemetry/local.mk
