# Adds EncounterDirector to the editor's list of nodes.
tool
extends EditorPlugin


func _enter_tree() -> void:
	add_custom_type("EncounterDirector", "Node", preload("director.gd"), null)


func _exit_tree() -> void:
	remove_custom_type("EncounterDirector")
