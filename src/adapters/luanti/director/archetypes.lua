-- Which entities play which of the config's archetypes.
local settings = ...

---@class Archetype
---@field entities string[] registered entity names; a spawn picks one at random
---@field lawful boolean? whether it is a crime to hurt it
---@field crimes {assault: string?, murder: string?}? other names for those crimes, for a faction's own track

local archetypes = {}

local by_name = {} ---@type table<string, Archetype>
local name_by_entity = {} ---@type table<string, string>
local sealed = false

---@param name string as in the daemon's config
---@param definition Archetype
function archetypes.register(name, definition)
	assert(not sealed, "director.register_archetype must be called while mods load")
	assert(type(name) == "string" and type(definition) == "table"
		and type(definition.entities) == "table" and #definition.entities > 0,
		'director.register_archetype takes a name and {entities = {"mod:entity"}}')
	by_name[name] = table.copy(definition)
end

local function apply_settings()
	for name, entities in pairs(settings.entities) do
		by_name[name] = by_name[name] or {}
		by_name[name].entities = entities
	end
	for _, name in ipairs(settings.lawful) do
		if not by_name[name] then
			error(("the setting director.lawful names %q, which is mapped to no entity"):format(name), 0)
		end
		by_name[name].lawful = true
	end
end

minetest.register_on_mods_loaded(function()
	sealed = true
	apply_settings()
	for name, archetype in pairs(by_name) do
		for _, entity in ipairs(archetype.entities) do
			if not minetest.registered_entities[entity] then
				error(("the archetype %q is mapped to %q, which no mod registers"):format(name, entity), 0)
			end
			-- Of several names for one entity, the game's own mobs go by the alphabet's first.
			if not name_by_entity[entity] or name < name_by_entity[entity] then
				name_by_entity[entity] = name
			end
		end
	end
end)

---@param name string
---@return string? entity_name
function archetypes.pick_entity(name)
	local archetype = by_name[name]
	return archetype and archetype.entities[math.random(#archetype.entities)]
end

---@param name string
---@return boolean?
function archetypes.is_lawful(name)
	return by_name[name] and by_name[name].lawful
end

---@param name string
---@param crime "assault"|"murder"
---@return string crime as it is called when this archetype is the victim
function archetypes.crime_against(name, crime)
	return (by_name[name].crimes or {})[crime] or crime
end

---@return table<string, string> archetypes by entity name; filled once the mods have loaded
function archetypes.by_entity()
	return name_by_entity
end

return archetypes
