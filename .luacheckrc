std = "luajit"
max_line_length = 110
read_globals = {
	"minetest", "mobs", "vector", "director",
	math = {fields = {"hypot"}},
	table = {fields = {"copy", "indexof"}},
}
files["src/adapters/luanti/director/init.lua"] = {globals = {"director"}}
