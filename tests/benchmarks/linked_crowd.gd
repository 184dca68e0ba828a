extends "crowds.gd"
## The crowd of bench_godot_link.py, in turns with one hero watched and with the link closed.


## The speed changes on every tick; the hero stands for a second, and then runs for one.
class Steering:
	extends Node

	var hero: FlipgraphSprite2D
	var step := 0

	func _process(_delta: float) -> void:
		step = (step + 1) % 120
		hero.set_parameter("speed", 0.04 + step / 1200.0 if step < 60 else step / 40.0)


func _initialize() -> void:
	await process_frame
	make_art()
	var heroes := crowd(Node2D.new(), hero, 10 * COUNT)
	var looping := await rounds_of(heroes)
	var steering := Steering.new()
	steering.hero = heroes.get_child(0)
	root.add_child(steering)
	var steered := await rounds_of(heroes)
	var rounds := JSON.stringify([looping, steered])
	FileAccess.open("res://turns.json", FileAccess.WRITE).store_string(rounds)
	steering.free()
	heroes.free()
	quit()


func rounds_of(heroes: Node) -> Array:
	var named := {}
	for member in heroes.get_children():
		named["hero %d" % named.size()] = member
	var rounds := []
	for _round in 11:
		var alone_ms := await turn(heroes)
		var link := FlipgraphLink.open(named)
		while link._watch == null:
			await process_frame
		rounds.append([await turn(heroes), alone_ms])
		link.close()
	return rounds
