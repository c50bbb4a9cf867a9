# The tests of the pages need npm and browsers, so .ci/run runs them, and "make check" does not.
EXTRA_DIST += \
	docs/dashboard.png \
	docs/report.png \
	docs/story.png \
	tests/browser/browser.js \
	tests/browser/connection.test.js \
	tests/browser/dashboard.test.js \
	tests/browser/devices.test.js \
	tests/browser/director.js \
	tests/browser/eslint.config.js \
	tests/browser/lint.sh \
	tests/browser/mesh.test.js \
	tests/browser/levels.test.js \
	tests/browser/living-world.test.js \
	tests/browser/overrides.test.js \
	tests/browser/package-lock.json \
	tests/browser/package.json \
	tests/browser/report.test.js \
	tests/browser/screenshots.js \
	tests/browser/story.test.js \
	tests/browser/support.js \
	tests/browser/trouble.test.js \
	tests/browser/tsconfig.json \
	tests/browser/tsconfig.live.json \
	tests/browser/tsconfig.report.json
