# These are built into the programs. A template takes another in as {{NAME}}; see page.h.
dashboard_files = \
	src/dashboard/dashboard.html \
	src/dashboard/live/access.js \
	src/dashboard/live/daemon.js \
	src/dashboard/live/dashboard.css \
	src/dashboard/live/dashboard.js \
	src/dashboard/live/factions.js \
	src/dashboard/live/history.js \
	src/dashboard/live/link.js \
	src/dashboard/live/notices.js \
	src/dashboard/live/override-result.js \
	src/dashboard/live/overrides.js \
	src/dashboard/live/recording.js \
	src/dashboard/live/scene.js \
	src/dashboard/live/story-draft.js \
	src/dashboard/live/story-editor.js \
	src/dashboard/live/story-plot.js \
	src/dashboard/live/story-preview.js \
	src/dashboard/live/story.css \
	src/dashboard/live/verdicts.js \
	src/dashboard/report.html \
	src/dashboard/report/comparison.js \
	src/dashboard/report/moments.js \
	src/dashboard/report/plays.js \
	src/dashboard/report/report.css \
	src/dashboard/report/report.js \
	src/dashboard/report/scores.js \
	src/dashboard/report/spots.js \
	src/dashboard/report/trouble.js \
	src/dashboard/shared/chart.js \
	src/dashboard/shared/dom.js \
	src/dashboard/shared/encounters.js \
	src/dashboard/shared/fights.js \
	src/dashboard/shared/figures.css \
	src/dashboard/shared/glossary.html \
	src/dashboard/shared/lanes.js \
	src/dashboard/shared/map-drawing.js \
	src/dashboard/shared/map-marks.js \
	src/dashboard/shared/map.js \
	src/dashboard/shared/mesh-layer.js \
	src/dashboard/shared/page.css \
	src/dashboard/shared/panels.js \
	src/dashboard/shared/setups.js \
	src/dashboard/shared/spans.js \
	src/dashboard/shared/symbols.js \
	src/dashboard/shared/table.js \
	src/dashboard/shared/timeline.js \
	src/dashboard/shared/words.js \
	src/dashboard/vendor/uPlot-LICENSE.txt \
	src/dashboard/vendor/uPlot.iife.min.js \
	src/dashboard/vendor/uPlot.min.css

noinst_LIBRARIES += libdashboard.a
libdashboard_a_SOURCES = src/dashboard/page.c src/dashboard/page.h
nodist_libdashboard_a_SOURCES = generated/dashboard.c
CLEANFILES += generated/dashboard.c
EXTRA_DIST += $(dashboard_files) \
	src/dashboard/live/replies.d.ts \
	src/dashboard/report/data.d.ts \
	src/dashboard/shared/records.d.ts

licensesdir = $(docdir)/licenses
licenses_DATA = src/dashboard/vendor/uPlot-LICENSE.txt

generated/dashboard.c: $(dashboard_files) src/util/embed.sh Makefile
	$(AM_V_GEN)$(MKDIR_P) generated && \
	(cd $(srcdir) && $(SHELL) src/util/embed.sh embedded_dashboard $(dashboard_files)) >$@.new && \
	mv $@.new $@
