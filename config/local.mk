# These are built into the programs too; the installed copies are for reading.
presetsdir = $(pkgdatadir)/presets
dist_presets_DATA = \
	config/presets/city.json \
	config/presets/horde.json \
	config/presets/metropolis.json \
	config/presets/outposts.json

dist_pkgdata_DATA = config/directord.schema.json config/game.json
