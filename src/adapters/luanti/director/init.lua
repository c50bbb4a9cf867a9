-- Puts the parts together, and defines `director`, the table that other mods call.

-- The engine grants this only here, at the top of init.lua. Only link.lua may see it.
local http = minetest.request_http_api and minetest.request_http_api()
local folder = minetest.get_modpath(minetest.get_current_modname())

---@param name string
---@return table
local function load_part(name, ...)
	return assert(loadfile(folder .. "/" .. name .. ".lua"))(...)
end

local storage = minetest.get_mod_storage()
local settings = load_part("settings", storage)
local link = load_part("link", http, settings, storage, load_part("network", settings))
local archetypes = load_part("archetypes", settings)
local terrain = load_part("terrain", settings)
local surveys = load_part("surveys", terrain)
local orders = load_part("orders", load_part("gait", surveys))
local crimes = load_part("crimes", link, archetypes)
local shooters = load_part("shooters")
local npcs = load_part("npcs", link, archetypes, orders, crimes, shooters)
local items = load_part("items", link, settings)
local values = load_part("values")
local players = load_part("players", link, npcs, items, values, shooters, terrain)
local hud = load_part("hud", link, settings)
local points = load_part("points", settings, terrain, surveys)
local ground = load_part("ground", terrain, surveys)
local commands = load_part("commands", link, archetypes, npcs, items, orders, ground)
load_part("sleep", link)
load_part("chat", link, npcs, settings)

commands.register_on_cue(hud.announce)

local frame_listeners = {} ---@type fun(frame: table, may_be_partial: boolean)[]

---@param listener fun(frame: table, may_be_partial: boolean)
local function register_on_frame(listener)
	assert(type(listener) == "function", "director.register_on_frame takes a function")
	table.insert(frame_listeners, listener)
end

local game = {
	describe = function(may_be_partial)
		local frame = {
			players = players.describe(), npcs = npcs.describe(), items = items.describe(),
			values = values.of_world(), spawn_points = points.describe(),
		}
		frame = frame_listeners[1] and table.copy(frame) or frame -- parts of it are the mod's own state
		for _, listener in ipairs(frame_listeners) do
			listener(frame, may_be_partial)
		end
		return frame
	end,
	obey = commands.obey,
}

minetest.register_globalstep(function(elapsed_s)
	surveys.step()
	npcs.step(elapsed_s)
	link.step(elapsed_s, game)
	hud.step(elapsed_s)
end)

director = {
	register_archetype = archetypes.register,
	register_item = items.register,
	register_on_cue = commands.register_on_cue,
	register_on_command = commands.register_on_command,
	register_on_frame = register_on_frame,
	register_on_epoch_lost = link.register_on_epoch_lost,
	open = link.open,
	close = link.close,
	request_save = link.request_save,
	ask = link.ask,
	report_crime = crimes.report,
	report_event = link.report,
	send_override = link.send_override,
	set_spectating = players.set_spectating,
	set_map = link.set_map,
	set_spawn_points = points.set,
	set_value = values.set,
	set_player_value = values.set_for_player,
	get_meters = link.meters_of,
	get_npc_id = npcs.id_of,
	get_npc = npcs.object_of,
	get_label = npcs.label_of,
	get_strength = npcs.strength_of,
	is_online = link.is_online,
}
