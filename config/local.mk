# These are built into the programs too; the installed copies are for reading.
presetsdir = $(pkgdatadir)/presets
dist_presets_DATA = \
	config/presets/city.json \
	config/presets/frontier.json \
	config/presets/gangland.json \
	config/presets/horde.json \
	config/presets/metropolis.json \
	config/presets/outbreak.json \
	config/presets/outposts.json \
	config/presets/siege.json

gamesdir = $(pkgdatadir)/games
dist_games_DATA = \
	config/games/finite-ammo.json \
	config/games/hard-hits.json \
	config/games/no-regen.json

dist_pkgdata_DATA = config/directord.schema.json config/game.json
