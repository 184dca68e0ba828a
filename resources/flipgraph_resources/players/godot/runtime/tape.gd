@tool
extends "tap.gd".Listener
## The calls of a recording. Each part starts from a saved state, and can be replayed by itself.

const FORMAT := "flipgraph-recording"
const VERSION := 1
const CALLS_IN_A_PART := 600
const PARTS_KEPT := 60

var _tap: WeakRef
var _rules: Array
var _was_reloaded := false
var _parts: Array[Dictionary] = []
var _calls: Array[Dictionary]  # of the last part
var _call_count := 0


func _init(performer: RefCounted) -> void:
	_tap = weakref(performer._get_tap())
	_rules = _rules_of(performer)
	_begin_part(performer)


func catch_up(performer: RefCounted) -> void:
	if _was_reloaded:
		var earlier := _rules
		_was_reloaded = false
		_rules = _rules_of(performer)
		if _rules != earlier:
			_parts.clear()
			_begin_part(performer)
	if _call_count >= CALLS_IN_A_PART or (_calls and _calls[-1]["call"] == "restore"):
		_begin_part(performer)


func hear(made: Dictionary) -> void:
	var is_update: bool = made["call"] == "update"
	if not is_update and _tap.get_ref().holds_time and _replace_unused_value(made):
		return
	_call_count += 1
	if is_update and _calls and _is_alike(_calls[-1], made):
		_calls[-1]["repeats"] = _calls[-1].get("repeats", 0) + 1
	elif made["call"] == "reload":
		_was_reloaded = true
	else:
		_calls.append(made.duplicate())


func data(performer: RefCounted) -> Dictionary:
	catch_up(performer)
	var end: Dictionary = performer.save_state()
	return {
		"format": FORMAT,
		"format_version": VERSION,
		"graph_id": end.graph_id,
		"is_character": end.has("layers"),
		"parts": _parts.duplicate(true),
		"end": end,
	}


## Or the values that a game gives to a held player would push out what led to the hold.
func _replace_unused_value(made: Dictionary) -> bool:
	for index in range(_calls.size() - 1, -1, -1):
		var earlier := _calls[index]
		if earlier["call"] not in ["set", "set_speed"]:
			break
		var is_for_the_same: bool = earlier.get("id") == made.get("id") and earlier.get("layer") == made.get("layer")
		if earlier["call"] == made["call"] and is_for_the_same:
			_calls[index] = made.duplicate()
			return true
	return false


## A saved state does not say who is disabled.
func _begin_part(performer: RefCounted) -> void:
	_calls = []
	_call_count = 0
	for player: RefCounted in performer._get_players():
		if not player.is_enabled():
			var disable := {"call": "disable"}
			if player._is_layer:
				disable["on_layer"] = true
			if player._layer_id:
				disable["layer"] = player._layer_id
			_calls.append(disable)
	_parts.append({"start": performer.save_state(), "calls": _calls})
	if _parts.size() > PARTS_KEPT:
		_parts.pop_front()


## All that a replay depends on. With other pictures alone, the calls so far still hold.
static func _rules_of(performer: RefCounted) -> Array:
	var linked: RefCounted = performer._get_players()[0]._linked
	if linked == null:
		return []
	var it: Dictionary = linked.records
	return [it.id, it.clips, it.nodes, it.flows, it.parameters, it.clip_sets, it.layers]


static func _is_alike(earlier: Dictionary, made: Dictionary) -> bool:
	var once := earlier.duplicate()
	once.erase("repeats")
	return once == made
