-- Runs each request that the test leaves in the world's folder, and logs the answer.
local REQUEST = minetest.get_worldpath() .. "/request.json"
local HEAL_AT = 12 -- the player eats in time, however slow the test is to answer

local actions, cues, plain_orders = {}, {}, {}
local births = {} -- where each NPC first stood, by its id
local steps = 0
local heals = true

local function bot()
	return minetest.get_player_by_name("bot")
end

local function object_of(id)
	for _, entity in pairs(minetest.luaentities) do
		if entity.object:get_pos() and director.get_npc_id(entity.object) == id then
			return entity.object
		end
	end
end

minetest.register_entity("puppet:statue", {initial_properties = {hp_max = 10, physical = true}})
minetest.register_entity("puppet:king", {initial_properties = {hp_max = 10}})
director.register_archetype("king", {
	entities = {"puppet:king"}, lawful = true, crimes = {assault = "hit_king", murder = "kill_king"},
})
minetest.register_entity("puppet:robot", {
	on_director_order = function(_, order) table.insert(plain_orders, order.name) end,
	get_director_state = function() return "combat", "bot" end,
})

local function hit(arrow, victim, damage)
	victim:punch(arrow.object, 1, {full_punch_interval = 1, damage_groups = {fleshy = damage}})
end

mobs:register_arrow("puppet:arrow", {
	visual = "sprite", textures = {"default_stick.png"}, velocity = 6,
	hit_player = function(arrow, player) hit(arrow, player, 2) end,
	hit_mob = function(arrow, mob) hit(arrow, mob, 100) end,
})
mobs:register_mob("puppet:archer", {
	type = "npc", attack_type = "shoot", arrow = "puppet:arrow", shoot_interval = 0.5, shoot_offset = 1,
	view_range = 14, visual = "sprite", textures = {{"default_stick.png"}},
	collisionbox = {-0.3, 0, -0.3, 0.3, 1.7, 0.3},
})
director.register_on_cue(function(cue) table.insert(cues, cue.name) end)
director.register_on_epoch_lost(function(has_save)
	minetest.log("action", "epoch_lost " .. tostring(has_save))
end)

function actions.look()
	local hud = {}
	for id = 0, 32 do
		local element = bot() and bot():hud_get(id)
		if element and element.name:match("^director:") then
			hud[element.name] = element.text
		end
	end
	local entities = {}
	for _, entity in pairs(minetest.luaentities) do
		local id = entity.object:get_pos() and director.get_npc_id(entity.object)
		if id then
			table.insert(entities, {id = id, name = entity.name, pos = entity.object:get_pos()})
		end
	end
	local drops = {}
	for _, entity in pairs(minetest.luaentities) do
		if entity.name == "__builtin:item" and entity.object:get_pos() then
			table.insert(drops, {stack = entity.itemstring, is_still = not entity.moving_state})
		end
	end
	return {
		drops = drops, steps = steps, online = director.is_online(), hud = hud, cues = cues,
		entities = entities, orders = plain_orders, health = bot() and bot():get_hp(),
		meters = director.get_meters("bot"),
	}
end

function actions.is_active(pos)
	return minetest.compare_block_status(pos, "active") and minetest.get_node(pos).name ~= "ignore"
end

function actions.strike(id, damage, striker_id)
	local object = object_of(id)
	if object then
		local striker = striker_id and director.get_npc(striker_id) or bot()
		object:punch(striker, 1, {full_punch_interval = 1, damage_groups = {fleshy = damage}})
	end
end

function actions.label_of(id)
	return director.get_label(director.get_npc(id))
end

--- Skips the night from this time of day, as the beds do once everyone lies in one.
function actions.sleep(time_of_day)
	minetest.set_timeofday(time_of_day)
	rawget(_G, "beds").skip_night()
end

function actions.add(name, pos)
	return director.get_npc_id(minetest.add_entity(pos, name))
end

function actions.remove(id)
	object_of(id):remove()
end

function actions.tame(id)
	object_of(id):get_luaentity().tamed = true
end

function actions.call(name, ...)
	return {pcall(director[name], ...)}
end

--- Returns the health that the player loses to so many blows.
function actions.suffer(id, damage, blows)
	bot():set_hp(20)
	for _ = 1, blows do
		bot():punch(object_of(id), 1, {full_punch_interval = 1, damage_groups = {fleshy = damage}})
	end
	return 20 - bot():get_hp()
end

--- Returns the health that the player loses to an arrow that lands after its archer has gone.
function actions.suffer_last_arrow(id)
	local arrow = minetest.add_entity(bot():get_pos(), "puppet:arrow"):get_luaentity()
	arrow.owner_id = tostring(object_of(id))
	object_of(id):remove()
	bot():set_hp(20)
	arrow:hit_player(bot())
	return 20 - bot():get_hp()
end

--- The player shoots an NPC with an arrow that has its owner in this field, in this form.
function actions.shoot(id, field, form, flies)
	local victim = object_of(id)
	local arrow = minetest.add_entity(vector.offset(victim:get_pos(), 0, 3, 0), "puppet:arrow"):get_luaentity()
	arrow[field] = ({object = bot(), name = "bot", tostring = tostring(bot())})[form]
	if flies then
		victim:get_luaentity().order = "stand"
		arrow.switch = 1
		arrow.object:set_velocity(vector.new(0, -3, 0))
	else
		arrow:hit_mob(victim)
	end
end

function actions.wound(health)
	heals = false
	bot():set_hp(health)
end

--- What the engine says of the feet at a position, with no help from the mod.
function actions.inspect(pos)
	local function node(up)
		return minetest.registered_nodes[minetest.get_node(vector.offset(pos, 0, up, 0)).name]
	end
	local rock_overhead = 0
	for up = 2, 40 do
		local groups = node(up).groups
		rock_overhead = rock_overhead + ((groups.stone or groups.soil or groups.sand) and 1 or 0)
	end
	local feet = vector.round(vector.offset(pos, 0, 0.25, 0))
	local goal = vector.round(vector.offset(bot():get_pos(), 0, 0.25, 0))
	goal.y = goal.y + (minetest.get_node(goal).name == "default:snow" and 1 or 0)
	return {
		is_firm = node(-0.25).walkable and not node(-0.25).groups.leaves,
		is_free = not (node(0.25).walkable or node(1.25).walkable) and node(0.25).liquidtype == "none",
		is_in_cave = rock_overhead > 0,
		has_path = minetest.find_path(feet, goal, 24, 1, 1) ~= nil,
		is_in_sight = minetest.line_of_sight(vector.offset(goal, 0, 1, 0), vector.offset(feet, 0, 1.3, 0)),
	}
end

function actions.inspect_all(places)
	local facts = {}
	for i, pos in ipairs(places) do
		facts[i] = actions.inspect(pos)
	end
	return facts
end

function actions.keep_active(pos)
	minetest.emerge_area(pos, pos)
	minetest.forceload_block(pos, true)
end

function actions.hover()
	bot():set_physics_override({gravity = 0})
end

function actions.build(pos)
	minetest.set_node(pos, {name = "default:wood"})
end

function actions.births()
	return births
end

function actions.move(pos)
	bot():set_pos(pos)
end

function actions.drop(stack, pos)
	minetest.add_item(pos, stack)
end

function actions.fill_pockets(stack)
	for slot = 1, bot():get_inventory():get_size("main") do
		bot():get_inventory():set_stack("main", slot, stack)
	end
end

--- Punches each drop about a place, and returns what is then in the player's first slot.
function actions.pick_up(pos)
	for _, object in ipairs(minetest.get_objects_inside_radius(pos, 3)) do
		if not object:is_player() and object:get_luaentity().name == "__builtin:item" then
			object:punch(bot(), 1, {full_punch_interval = 1, damage_groups = {}})
		end
	end
	return bot():get_inventory():get_stack("main", 1):to_string()
end

function actions.report_burst(count)
	for _ = 1, count do
		director.report_event({type = "signal", name = "bell"})
	end
end

function actions.ask(route, body)
	director.ask(route, function(status, text)
		minetest.log("action", ("answered '%s' %d %s"):format(route, status, text))
	end, body and {})
end

function actions.request_save()
	director.request_save(function(save) minetest.log("action", "saved " .. save) end)
end

--- Adds a player with ammunition to each frame, and an NPC to those that must be whole.
function actions.amend_frames()
	director.register_on_frame(function(frame, may_be_partial)
		frame.partial = true
		frame.players = {{id = "p1", pos = vector.zero(), ammo = 7}}
		frame.npcs = not may_be_partial and {{id = "n1", archetype = "cop", pos = vector.new(500, 0, 0)}} or nil
	end)
end

function actions.take_over(command_type)
	director.register_on_command(function(command)
		minetest.log("action", ("offered %s %s"):format(command.type, command.delivery))
		return command.type == command_type
	end)
end

function actions.flood(center, reach)
	for x = -reach, reach do
		for z = -reach, reach do
			minetest.set_node(vector.offset(center, x, 0, z), {name = "default:water_source"})
		end
	end
end

function actions.protect_west_of(x)
	rawset(minetest, "is_protected", function(pos) return pos.x < x end)
end

function actions.trespass()
	minetest.record_protection_violation(vector.zero(), "bot")
end

function actions.chat(privileges)
	minetest.set_player_privs("bot", minetest.string_to_privs(privileges))
	return select(2, minetest.registered_chatcommands.director.func("bot", ""))
end

minetest.register_globalstep(function()
	steps = steps + 1
	for _, entity in pairs(minetest.luaentities) do
		local id = entity.object:get_pos() and director.get_npc_id(entity.object)
		if id and not births[id] then
			births[id] = entity.object:get_pos()
		end
	end
	if heals and bot() and bot():get_hp() > 0 and bot():get_hp() <= HEAL_AT then
		bot():set_hp(20)
	end
	local file = io.open(REQUEST)
	if file then
		local request = minetest.parse_json(file:read("*a"))
		file:close()
		os.remove(REQUEST)
		local answer = actions[request.action](unpack(request.arguments))
		minetest.log("action", ("answer %d %s"):format(request.id, minetest.write_json(answer)))
	end
end)
