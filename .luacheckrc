std = "luajit"
max_line_length = 110
read_globals = {
	"minetest", "mobs", "vector", "director", "ItemStack",
	math = {fields = {"hypot", "round"}},
	table = {fields = {"copy", "indexof"}},
}
files["src/adapters/luanti/director/init.lua"] = {globals = {"director"}}
