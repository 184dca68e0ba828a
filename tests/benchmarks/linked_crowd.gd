extends "crowds.gd"
## The crowd of bench_godot_link.py. Its first two heroes, and the link, are updated from here.

const ROUNDS := 7
const TICKS := 120


func _initialize() -> void:
	await process_frame
	make_art()
	var heroes := crowd(Node2D.new(), hero, 10 * COUNT + 1)
	root.add_child(heroes)
	var link := FlipgraphLink.open()
	for member in heroes.get_children():
		link.add("hero %d" % member.get_index(), member)
	while link._watch == null:
		await process_frame
	process_frame.disconnect(link._poll)
	var firsts := heroes.get_children().slice(0, 2)
	for first: Node in firsts:
		first.set_process_internal(false)
	var rounds := [[], []]
	for is_steered: bool in [false, true]:
		for _round in ROUNDS:
			rounds[int(is_steered)].append(await round_of(link, firsts, is_steered))
	process_frame.connect(link._poll)
	link.close()
	FileAccess.open("res://turns.json", FileAccess.WRITE).store_string(JSON.stringify(rounds))
	heroes.free()
	quit()


## The mean milliseconds of a frame, with the link and the watched hero, and with the other hero.
func round_of(link: FlipgraphLink, firsts: Array, is_steered: bool) -> Array:
	var times := [0.0, 0.0]
	for step in TICKS:
		for side in 2:
			var start := processor_ms()
			if side == 0:
				link._poll()
			if is_steered:
				firsts[side].set_parameter("speed", speed_at(step))
			firsts[side].notification(Node.NOTIFICATION_INTERNAL_PROCESS)
			await process_frame
			times[side] += (processor_ms() - start) / TICKS
	return times


## It changes on every tick; the hero stands for a second, and then runs for one.
func speed_at(step: int) -> float:
	return 0.04 + step / 1200.0 if step < 60 else step / 40.0
