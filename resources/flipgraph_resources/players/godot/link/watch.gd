extends "../runtime/tap.gd".Listener
## A debugger's view of one player or character: reports, breakpoints, and a recording.

const Tape := preload("../runtime/tape.gd")

const MAX_STEPS_REPORTED := 200
## Between messages of only frames or numbers, which never end. Sending costs more than a tick.
const PAUSE_SECONDS := 0.5

## Steps, as a trail has them.
var breakpoints := []
var _performer: WeakRef
var _send: Callable
var _tape: Tape
var _call := {}  # the last one, until it has been looked at
var _clock := 0.0
var _is_stepping := false
var _values_due_at := 0.0
var _reported_places := []
var _reported_values := []
var _told_at := 0.0
var _known_indices := []
var _frames := []  # which time alone has brought up, since the last message


## `send` takes a message's type and its fields.
func _init(performer: RefCounted, send: Callable) -> void:
	_performer = weakref(performer)
	_send = send
	_tape = Tape.new(performer)
	performer._get_tap().add(self)
	performer._get_tap().add(_tape)
	_report(performer)


func obey(order: Dictionary) -> void:
	var performer: RefCounted = _performer.get_ref()
	if performer == null:
		return
	match order.type:
		"record":
			_send.call("recording", {"recording": _tape.data(performer)})
		"look":
			_hurry_values()  # its clock may be slow
			var stands_still := _clock == _told_at
			if stands_still and _values(performer) != _reported_values:
				_report(performer)
			_tell("frames", {})
		"trigger":
			performer.trigger(order.id)
		"set":
			performer.set_parameter(order.id, _given_value(performer, order))
			_hurry_values()
		"hold", "step", "go_on":
			look_now()
			performer._get_tap().holds_time = order.type == "hold"
			_is_stepping = order.type == "step"
			_call = {}
			_report(performer)


## At what the last call has done.
func look_now() -> void:
	var performer: RefCounted = _performer.get_ref()
	if performer:
		performer._get_tap().catch_up()


func close() -> void:
	var performer: RefCounted = _performer.get_ref()
	if performer:
		performer._get_tap().holds_time = false
		performer._get_tap().remove(self)
		performer._get_tap().remove(_tape)


func hear(made: Dictionary) -> void:
	_call = made
	if made["call"] == "update":
		_clock += made.get("number", 0.0)
	elif made["call"] == "set":
		if _performer.get_ref()._parameters.declarations.type_of(made["id"]) != "number":
			_hurry_values()


## A new value waits for the call that acts on it, so that one report has both.
func catch_up(performer: RefCounted) -> void:
	var tap: RefCounted = performer._get_tap()
	if _call.is_empty() or (_call["call"] in ["set", "trigger", "set_speed"] and not tap.holds_time):
		return
	var trail := []
	for player: FlipgraphPlayer in performer._get_players():
		trail.append_array(player._evaluator.trail)
	var has_new_frame := _indices(performer) != _known_indices
	var is_only_time: bool = _call["call"] == "update" and not _is_stepping
	var is_elsewhere := not trail.is_empty() or _places(performer) != _reported_places
	var has_moved := is_elsewhere or (has_new_frame and not is_only_time)
	var hits := trail.filter(func(step: Dictionary) -> bool: return step in breakpoints)
	if hits or (_is_stepping and has_moved):
		tap.holds_time = true
		_is_stepping = false
	var is_due := _clock >= _values_due_at
	if has_moved or (is_due and _values(performer) != _reported_values):
		_report(performer, hits[0] if hits else {})
	elif has_new_frame:
		_keep_frames(performer)
	if _frames and _clock - _told_at >= PAUSE_SECONDS:
		_tell("frames", {})
	_call = {}


## The next change is reported without a pause.
func _hurry_values() -> void:
	_values_due_at = -INF


func _keep_frames(performer: RefCounted) -> void:
	_known_indices = _indices(performer)
	var layers := []
	for player: FlipgraphPlayer in _clocked(performer):
		layers.append({"frame_index": player._at.frame, "clip_ms": player._at.ms})
	_frames.append({"clock": _clock, "layers": layers})


func _report(performer: RefCounted, hit := {}) -> void:
	_values_due_at = _clock + PAUSE_SECONDS
	_reported_places = _places(performer)
	_reported_values = _values(performer)
	_known_indices = _indices(performer)
	var layers := []
	for player: FlipgraphPlayer in _clocked(performer):
		var trail := player._evaluator.trail.slice(-MAX_STEPS_REPORTED)
		layers.append({"id": player._layer_id, "trail": trail, "state": player.save_state()})
	var report := {"is_held": performer._get_tap().holds_time, "layers": layers}
	if _call:
		report["call"] = _call
	if hit:
		report["hit"] = hit
	_tell("report", report)


func _tell(type: String, fields: Dictionary) -> void:
	_send.call(type, fields.merged({"clock": _clock, "frames": _frames}))
	_told_at = _clock
	_frames = []


## The laps of an endless loop are no news.
static func _places(performer: RefCounted) -> Array:
	var places := []
	for player: FlipgraphPlayer in _clocked(performer):
		var at := player._at
		var lap := 0 if at.loops else at.lap
		places.append([player.get_state(), at.node, at.clip, lap, at.visible, at.has_ended])
	return places


static func _indices(performer: RefCounted) -> Array:
	var indices := []
	for player: FlipgraphPlayer in _clocked(performer):
		indices.append(player._at.frame)
	return indices


## The parameters' numbers, and each layer's speed.
static func _values(performer: RefCounted) -> Array:
	var values := [performer._parameters.numbers.duplicate()]
	for player: FlipgraphPlayer in _clocked(performer):
		values.append(player.get_speed())
	return values


static func _clocked(performer: RefCounted) -> Array:
	return performer._clocked if performer is FlipgraphCharacter else [performer]


static func _given_value(performer: RefCounted, order: Dictionary) -> Variant:
	if order.text:
		return order.text
	var is_bool: bool = performer._parameters.declarations.type_of(order.id) == "bool"
	return order.number != 0.0 if is_bool else order.number
