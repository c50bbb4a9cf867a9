# Lies where it was put. Whatever its name, it heals the player who picks it up.
extends Node

const HEALING := 40.0

var id := ""
var item_name := ""
var pos := Vector3()


func director_report() -> Dictionary:
	return {"id": id, "name": item_name, "pos": pos}
