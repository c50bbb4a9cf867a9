## What the test programs share.
extends SceneTree

const Director := preload("res://addons/encounter_director/director.gd")

var director := Director.new()


class Actor:
	extends Node
	var report: Dictionary

	func director_report() -> Dictionary:
		return report


func start(world: String) -> void:
	Engine.max_fps = 60
	director.token = OS.get_environment("DIRECTOR_TOKEN")
	director.url = OS.get_environment("DIRECTOR_URL")
	director.world = world
	director.warned.connect(func(text: String) -> void: print("warned ", text))
	root.add_child(director)


func add_actor(group: String, report: Dictionary) -> Actor:
	var actor := Actor.new()
	actor.report = report
	actor.add_to_group(group)
	root.add_child(actor)
	return actor


func finish() -> void:
	print("done")
	quit()
