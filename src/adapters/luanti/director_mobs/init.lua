-- A cast for the configs: Minetest Game's own character, tinted, with mobs_redo's AI; and its food.

---@class Role
---@field tint string
---@field health integer
---@field damage integer 0 for one who runs away
---@field speed number nodes a second; a player walks at 4
---@field size number?
---@field outlaw boolean? attacks on sight, and may be hurt freely

---@type table<string, Role>
local CAST = {
	villager = {tint = "#d8c8a0:60", health = 10, damage = 0, speed = 3},
	cop = {tint = "#2050e0:140", health = 12, damage = 1, speed = 3.4},
	swat = {tint = "#101840:180", health = 24, damage = 2, speed = 3.2},
	warden = {tint = "#e0b020:150", health = 70, damage = 4, speed = 2.8, size = 1.3},
	courier = {tint = "#40d0e0:140", health = 10, damage = 0, speed = 3.2},
	trader = {tint = "#a060c0:120", health = 14, damage = 0, speed = 3},
	ranger = {tint = "#30a040:140", health = 24, damage = 2, speed = 4},
	bandit = {tint = "#c02020:140", health = 12, damage = 1, speed = 3.4, outlaw = true},
	brute = {tint = "#501010:180", health = 36, damage = 3, speed = 2.6, size = 1.2, outlaw = true},
}

local FOOD = {apples = "default:apple 3", bread = "farming:bread 2"}

local ANIMATION = {
	speed_normal = 30, speed_run = 45,
	stand_start = 0, stand_end = 79,
	walk_start = 168, walk_end = 187,
	run_start = 168, run_end = 187,
	punch_start = 189, punch_end = 198,
}

---@param role Role
---@return table definition for mobs:register_mob
local function define(role)
	local size, is_harmless = role.size or 1, role.damage == 0
	return {
		-- mobs_redo lets only a monster attack unprovoked, so the police wait for orders.
		type = role.outlaw and "monster" or "npc",
		passive = is_harmless, runaway = is_harmless, attack_npcs = false,
		attack_type = "dogfight", damage = role.damage, reach = 2, view_range = 14, pathfinding = 1,
		hp_min = role.health, hp_max = role.health,
		walk_velocity = 1.5, run_velocity = role.speed, fear_height = 4,
		visual = "mesh", mesh = "character.b3d", animation = ANIMATION,
		textures = {{"character.png^[colorize:" .. role.tint}},
		visual_size = {x = size, y = size}, collisionbox = {-0.3, 0, -0.3, 0.3, 1.7 * size, 0.3},
		makes_footstep_sound = true,
	}
end

for name, role in pairs(CAST) do
	local entity_name = "director_mobs:" .. name
	mobs:register_mob(entity_name, define(role))
	director.register_archetype(name, {entities = {entity_name}, lawful = not role.outlaw})
end

for name, itemstring in pairs(FOOD) do
	if ItemStack(itemstring):is_known() then
		director.register_item(name, itemstring)
	end
end
