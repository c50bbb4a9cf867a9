# Engine adapters, and their tests. Each is installed as the folder that its engine expects.
adaptersdir = $(pkgdatadir)/adapters
dist_adapters_DATA = src/adapters/example.json

openapidir = $(pkgdatadir)
dist_openapi_DATA = config/openapi.json

integrationdir = $(docdir)
dist_integration_DATA = docs/integration.md docs/luanti.png

luantidir = $(adaptersdir)/luanti
dist_luanti_DATA = \
	src/adapters/luanti/config.json \
	src/adapters/luanti/modpack.conf

luantimoddir = $(adaptersdir)/luanti/director
dist_luantimod_DATA = \
	src/adapters/luanti/director/archetypes.lua \
	src/adapters/luanti/director/chat.lua \
	src/adapters/luanti/director/commands.lua \
	src/adapters/luanti/director/crimes.lua \
	src/adapters/luanti/director/gait.lua \
	src/adapters/luanti/director/ground.lua \
	src/adapters/luanti/director/hud.lua \
	src/adapters/luanti/director/init.lua \
	src/adapters/luanti/director/items.lua \
	src/adapters/luanti/director/link.lua \
	src/adapters/luanti/director/mod.conf \
	src/adapters/luanti/director/network.lua \
	src/adapters/luanti/director/npcs.lua \
	src/adapters/luanti/director/orders.lua \
	src/adapters/luanti/director/players.lua \
	src/adapters/luanti/director/points.lua \
	src/adapters/luanti/director/settings.lua \
	src/adapters/luanti/director/settingtypes.txt \
	src/adapters/luanti/director/shooters.lua \
	src/adapters/luanti/director/sleep.lua \
	src/adapters/luanti/director/surveys.lua \
	src/adapters/luanti/director/terrain.lua \
	src/adapters/luanti/director/values.lua

luantimobsdir = $(adaptersdir)/luanti/director_mobs
dist_luantimobs_DATA = \
	src/adapters/luanti/director_mobs/init.lua \
	src/adapters/luanti/director_mobs/mod.conf

godotdir = $(adaptersdir)/godot
dist_godot_DATA = \
	src/adapters/godot/project.godot

godotaddondir = $(adaptersdir)/godot/addons/encounter_director
dist_godotaddon_DATA = \
	src/adapters/godot/addons/encounter_director/connection.gd \
	src/adapters/godot/addons/encounter_director/director.gd \
	src/adapters/godot/addons/encounter_director/navigation.gd \
	src/adapters/godot/addons/encounter_director/plugin.cfg \
	src/adapters/godot/addons/encounter_director/plugin.gd \
	src/adapters/godot/addons/encounter_director/push_listener.gd

godotexampledir = $(adaptersdir)/godot/example
dist_godotexample_DATA = \
	src/adapters/godot/example/arena.gd \
	src/adapters/godot/example/arena.tscn \
	src/adapters/godot/example/item.gd \
	src/adapters/godot/example/npc.gd \
	src/adapters/godot/example/player.gd

godot4dir = $(adaptersdir)/godot4
dist_godot4_DATA = \
	src/adapters/godot4/project.godot

godot4addondir = $(adaptersdir)/godot4/addons/encounter_director
dist_godot4addon_DATA = \
	src/adapters/godot4/addons/encounter_director/connection.gd \
	src/adapters/godot4/addons/encounter_director/director.gd \
	src/adapters/godot4/addons/encounter_director/navigation.gd \
	src/adapters/godot4/addons/encounter_director/push_listener.gd \
	src/adapters/godot4/addons/encounter_director/session.gd \
	src/adapters/godot4/addons/encounter_director/wire.gd

godot4exampledir = $(adaptersdir)/godot4/example
dist_godot4example_DATA = \
	src/adapters/godot4/example/arena.gd \
	src/adapters/godot4/example/arena.tscn \
	src/adapters/godot4/example/figure.gd \
	src/adapters/godot4/example/item.gd \
	src/adapters/godot4/example/npc.gd \
	src/adapters/godot4/example/player.gd

csharpdir = $(adaptersdir)/csharp
dist_csharp_DATA = \
	src/adapters/csharp/DirectorClient.cs \
	src/adapters/csharp/EncounterDirector.asmdef \
	src/adapters/csharp/Example.cs \
	src/adapters/csharp/Example.csproj \
	src/adapters/csharp/package.json

unitydir = $(adaptersdir)/csharp/Unity
dist_unity_DATA = \
	src/adapters/csharp/Unity/DirectorBehaviour.cs

# Each skips where its engine or Python is missing. DIRECTOR_TEST_ENGINES=no skips the engines.
ADAPTER_TESTS = \
	tests/adapters/csharp.sh \
	tests/adapters/dotnet.sh \
	tests/adapters/godot.sh \
	tests/adapters/godot4.sh \
	tests/adapters/luanti.sh \
	tests/adapters/luanti_link.sh \
	tests/adapters/luanti_living.sh \
	tests/adapters/luanti_terrain.sh \
	tests/adapters/manual.sh \
	tests/adapters/openapi.sh \
	tests/adapters/quirks.sh
TESTS += $(ADAPTER_TESTS)
EXTRA_DIST += $(ADAPTER_TESTS) \
	tests/adapters/UnityStandIn.cs \
	tests/adapters/csharp/Crowd.cs \
	tests/adapters/csharp/Level.cs \
	tests/adapters/csharp/Living.cs \
	tests/adapters/csharp/Programs.cs \
	tests/adapters/csharp/Routes.cs \
	tests/adapters/csharp/Scripted.cs \
	tests/adapters/csharp_contract.py \
	tests/adapters/csharp_test.py \
	tests/adapters/dotnet_test.py \
	tests/adapters/fetch.sh \
	tests/adapters/godot3/level.gd \
	tests/adapters/godot3/living.gd \
	tests/adapters/godot3/routes.gd \
	tests/adapters/godot3/scripted.gd \
	tests/adapters/godot4/level.gd \
	tests/adapters/godot4/living.gd \
	tests/adapters/godot4/program.gd \
	tests/adapters/godot4/routes.gd \
	tests/adapters/godot4/scripted.gd \
	tests/adapters/godot4_test.py \
	tests/adapters/godot_contract.py \
	tests/adapters/godot_test.py \
	tests/adapters/harness.py \
	tests/adapters/level_contract.py \
	tests/adapters/living_contract.py \
	tests/adapters/living_world.py \
	tests/adapters/luanti_case.py \
	tests/adapters/luanti_link_test.py \
	tests/adapters/luanti_living_test.py \
	tests/adapters/luanti_puppet/init.lua \
	tests/adapters/luanti_puppet/mod.conf \
	tests/adapters/luanti_terrain_test.py \
	tests/adapters/luanti_test.py \
	tests/adapters/manual_test.py \
	tests/adapters/openapi_routes.py \
	tests/adapters/openapi_test.py \
	tests/adapters/push_contract.py \
	tests/adapters/quirks_test.py \
	tests/adapters/relay.py \
	tests/adapters/run.sh
