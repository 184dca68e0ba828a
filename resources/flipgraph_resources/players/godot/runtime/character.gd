@tool
class_name FlipgraphCharacter
extends RefCounted
## Plays all the layers of a graph together: a player for each, with shared parameters.
##
## It starts each layer's default. Its methods are those of FlipgraphPlayer, for every layer.

const Declarations := preload("declarations.gd")
const Dice := preload("dice.gd")
const Event := preload("event.gd")
const Graph := preload("graph.gd")
const Handle := preload("handle.gd")
const Heirs := preload("heirs.gd")
const Layers := preload("layers.gd")
const Linking := preload("linking.gd")
const Migrations := preload("migrations.gd")
const Names := preload("names.gd")
const Notices := preload("notices.gd")
const Parameters := preload("parameters.gd")
const Piece := preload("piece.gd")
const Player := preload("player.gd")
const Position := preload("position.gd")
const Reloading := preload("reloading.gd")
const Results := preload("results.gd")
const SavedState := preload("saved_state.gd")
const Saving := preload("saving.gd")
const Tap := preload("tap.gd")

## How often in one instant the layers hear what each other's Set nodes have changed.
const MAX_PASSES := 100

signal event_fired(event: Event)
## For the node that draws it, before any callback.
signal _reloaded(graph: Graph)

## A signal: the pieces, points or boxes may have changed.
var moved: Signal:
	get:
		return _notices.moved

var _linked: Linking
var _layers: Layers
var _parameters: Parameters
var _notices := Notices.new()
var _tap: Tap
var _players: Array[Player] = []
var _clocked: Array[Player] = []
var _positions: Array[Position] = []
# Null unless there is one layer and nothing to place, so that its position says all that shows.
var _lone_position: Position
var _wanted: Array[bool] = []
var _paused := false


## The graph must be valid. Without `starts`, nothing plays until `start` is called.
func _init(graph: Graph, speed := 1.0, dice_seed: Variant = null, starts := true) -> void:
	if graph == null or not graph.is_valid():
		_players = [Player.new(null, null, speed)]  # which says why nothing plays
		_parameters = Parameters.new(Declarations.new([]))
		return
	_take_graph(graph, Parameters.new(graph._linked.declarations))
	for index in _layers.records.size():
		_add_layer(_new_layer(graph, speed, dice_seed))
	if starts:
		start()


## Play the default of each layer that has shown nothing yet.
func start() -> void:
	if _tap:  # no call does just this, so a recording goes on from the state that it leaves
		_tap.note(self, "restore")
	_hold()
	for player in _clocked:
		if player._request == null and player._at.clip == null:
			_play_default(player)
	_settle()


## From back to front.
func get_pieces() -> Array[Piece]:
	var pieces: Array[Piece] = []
	var places := _places()
	for index in places.size():
		var at := _positions[index]
		if places[index] != null and at.clip.pictures[at.frame]:
			pieces.append(Piece.new(_players[index]._layer_id, at.clip.pictures[at.frame], places[index]))
	return pieces


## Null if the graph has no such layer.
func get_layer(layer_id: String) -> Player:
	return _players[_layers.indices[layer_id]] if _layers and _layers.indices.has(layer_id) else null


## Let time pass on each layer, from back to front.
func advance(seconds: float) -> void:
	if _tap and not _tap.lets_pass(self, seconds):
		return
	_notices.holds += 1
	if _parameters.has_news and not _paused:
		_hear_news()
	for player in _clocked:
		player.advance(seconds)
	_settle()


## On the playable's layer.
func play(
	id: Variant = null, end := Names.End.DEFAULT, keep_frame := false, restart := true
) -> Handle:
	if _tap:
		var playable_id := _players[0]._id_or_default(id)
		if _tap.holds_time and not restart and _goes_on_with(playable_id):
			return _player_of(id).play(id, end, keep_frame, restart)
		_tap.note(self, "play", Player._call_of(playable_id, end, keep_frame, not restart))
	_hold()
	var request := _player_of(id).play(id, end, keep_frame, restart)
	if _paused and not (request.result and request.result.reason == Names.Reason.FAILED):
		resume()
	_settle()
	return request


func queue(id: Variant = null, end := Names.End.DEFAULT) -> Handle:
	if _tap:
		_tap.note(self, "queue", Player._call_of(_players[0]._id_or_default(id), end))
	_hold()
	var request := _player_of(id).queue(id, end)
	_settle()
	return request


func set_parameter(id: String, value: Variant) -> Names.Code:
	return _parameters.set_value(id, value)


func get_parameter(id: String) -> Variant:
	return _parameters.get_value(id)


## Every layer sees it.
func trigger(id: String) -> Names.Code:
	return _parameters.trigger(id, true)


func reset_trigger(id: String) -> Names.Code:
	return _parameters.trigger(id, false)


func release() -> void:
	for player in _clocked:
		player.release()


func skip() -> void:
	if _tap:
		_tap.note(self, "skip")
	_hold()
	for player in _clocked:
		player.skip()
	_settle()


func stop(mode := Names.StopMode.HOLD) -> void:
	_note_on_layers("stop", {"text": Results.END_WORDS[mode]})
	_hold()
	for player in _clocked:
		player.stop(mode)
	_let_go()


func pause() -> void:
	_set_paused(true)


func resume() -> void:
	_set_paused(false)


func set_speed(speed: float) -> Names.Code:
	if not Results.is_speed(speed):
		return Results.bad_speed(speed).logged()
	for player in _players:
		player.set_speed(speed)
	return Names.Code.NONE


## That of the hindmost drawn layer that has it, from the character's pivot; or null.
func get_box(name: String) -> Variant:
	var places := _places()
	for index in places.size():
		var box: Variant = _players[index].get_box(name)
		if places[index] != null and box != null:
			return Rect2(places[index] + box.position, box.size)
	return null


func get_point(name: String) -> Variant:
	var places := _places()
	for index in places.size():
		var point: Variant = _players[index].get_point(name)
		if places[index] != null and point != null:
			return places[index] + point
	return null


func close() -> void:
	_note_on_layers("disable")
	_hold()
	for player in _players:
		player.close()
	_settle()


func save_state() -> Dictionary:
	var layers := []
	for player in _clocked:
		layers.append({"id": player._layer_id, "state": player.save_state()})
	var graph_id: String = _linked.records.id if _linked else ""
	return {"version": Saving.VERSION, "graph_id": graph_id, "paused": _paused, "layers": layers}


## Every layer carries on, or none is changed. The handle is that of the hindmost.
## A layer that the state lacks goes on as it is.
func restore_state(state: Variant) -> Handle:
	var saved := {}
	var refusal := _read(state, saved)
	if refusal:
		return Player._failed(refusal)
	if _tap:
		_tap.note(self, "restore")
	_hold()
	_paused = state.paused
	var requests: Array[Handle] = []
	for player: Player in saved:
		requests.append(player._restore(saved[player]))
	for player: Player in saved:
		player._follow()
	_hear_news()
	_settle()
	return requests[0]


## A new layer starts its default, and one that is gone is closed.
func reload(graph: Graph) -> Names.Code:
	var refusal := _refusal_to_reload(graph)
	if refusal:
		return refusal.logged()
	if _tap:
		_tap.note(self, "reload")
	_hold()
	_reload(graph, Heirs.heirs_in(graph, _players))
	_reloaded.emit(graph)
	_notices.has_moved = true
	_let_go()
	return Names.Code.NONE


func _refusal_to_reload(graph: Graph) -> Results.Refusal:
	if graph == null or not graph.is_valid() or _is_closed():
		return _players[0]._misfit_in(graph)
	for heir in Heirs.heirs_in(graph, _players):
		if heir and heir._misfit_in(graph):
			return heir._misfit_in(graph)
	return null


func _reload(graph: Graph, heirs: Array[Player]) -> void:
	var speed := _players[0].get_speed()
	var dice_seed := _players[0]._evaluator.chooser.dice
	for player in _players:
		if player not in heirs:
			player.close()
			player._attach(null, false)
	_take_graph(graph, Reloading.carried_values(_parameters, graph._linked))
	for heir in heirs:
		if heir:
			heir._layer_id = _layers.records[_players.size()].id
			heir._reload(_linked, _parameters)
			heir._follow()
		_add_layer(heir if heir else _new_layer(graph, speed, dice_seed))
	if _tap:
		_tap.attach()
	for player in _clocked:
		if player not in heirs:
			_play_default(player)
	_wanted = _layers.wanted(_parameters.numbers)


## Its layers are still to be added.
func _take_graph(graph: Graph, parameters: Parameters) -> void:
	_linked = graph._linked
	_layers = graph._layers
	_parameters = parameters
	_wanted = _layers.wanted(parameters.numbers)
	_players = []
	_clocked = []
	_positions = []


## The player of the next layer.
func _new_layer(graph: Graph, speed: float, dice_seed: Variant) -> Player:
	var record: Dictionary = _layers.records[_players.size()]
	var player := Player.new(graph, null, speed, 0)
	player._join(_parameters, _notices, Dice.first_state(dice_seed, _players.size()))
	player._display = null
	player._is_layer = true
	player._layer_id = record.id
	player.event_fired.connect(_tell)
	if record.is_follower:
		player._become_follower()
	return player


func _add_layer(player: Player) -> void:
	_players.append(player)
	_positions.append(player._at)
	if not player._is_follower:
		_clocked.append(player)
	_lone_position = player._at if _layers.is_lone() else null


func _play_default(player: Player) -> void:
	var playable_id: String = _layers.records[_players.find(player)].default_playable_id
	if playable_id:
		player.play(playable_id)
	if _paused:
		player.pause()


func _set_paused(paused: bool) -> void:
	if _tap:
		_tap.note(self, "pause" if paused else "resume")
	_paused = paused
	for player in _clocked:
		player._set_pace(player.get_speed(), paused)


func _is_closed() -> bool:
	return _players.all(func(player: Player) -> bool: return player._closed)


func _get_players() -> Array:
	return _players


func _get_tap() -> Tap:
	if _tap == null:
		_tap = Tap.new(self)
	return _tap


func _note_on_layers(name: String, fields := {}) -> void:
	if _tap:
		for player in _clocked:
			_tap.note(player, name, fields)


## Puts each player's state in `saved`.
func _read(state: Variant, saved: Dictionary) -> Results.Refusal:
	if not (
		Migrations.has_version(state, "version", Saving.VERSION)
		and state.get("paused") is bool
		and state.get("layers") is Array
		and state.layers.all(func(each: Variant) -> bool: return each is Dictionary)
	):
		return SavedState.unreadable()
	for player in _clocked:
		for each: Dictionary in state.layers:
			if each.get("id") is String and each.id == player._layer_id:
				if player._unreadiness():
					return player._unreadiness()
				saved[player] = SavedState.new(each.get("state"), _linked)
				if saved[player].refusal:
					return saved[player].refusal
	return null if saved else SavedState.misfit("The saved state has none of the graph's layers.")


## Then `play` is only an update of its layer, which a hold passes over.
func _goes_on_with(playable_id: String) -> bool:
	var current := _player_of(playable_id).get_playable_id()
	return not _paused and current != "" and current == playable_id


func _player_of(id: Variant) -> Player:
	var playable_id := _players[0]._id_or_default(id)
	if _linked == null or not _linked.playables.has(playable_id):
		return _players[0]
	return _players[_layers.indices.get(_linked.playables[playable_id].layer_id, 0)]


## Callbacks wait from here until `_settle`, when every layer has settled.
func _hold() -> void:
	_notices.holds += 1


func _settle() -> void:
	var passes := 0
	while _parameters.has_news and not _paused and passes < MAX_PASSES:
		passes += 1
		_hear_news()
		for player in _clocked:
			player.advance(0.0)
	_notices.holds -= 1
	_notices.deliver()


## As `_settle`, but news waits for the next call.
func _let_go() -> void:
	_notices.holds -= 1
	_notices.deliver()


func _hear_news() -> void:
	_parameters.has_news = false
	if _layers:
		_wanted = _layers.wanted(_parameters.numbers)
		_notices.has_moved = true


func _places() -> Array:
	return _layers.place(_positions, _wanted) if _layers else []


func _tell(event: Event) -> void:
	event_fired.emit(event)
