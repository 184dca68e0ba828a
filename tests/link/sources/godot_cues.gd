extends SceneTree
## A game without a window. It calls the method that the file "cue" names, and then prints that.

const LINK := "res://addons/flipgraph/link/link.gd"

var link: RefCounted
var hero: FlipgraphSprite2D
var doll := FlipgraphPortrait.new()
var bare: FlipgraphCharacter


func _initialize() -> void:
	hero = sprite()
	doll.graph = load("res://doll.tres")
	root.add_child(doll)
	if ResourceLoader.exists(LINK):
		link = load(LINK).open({"hero": hero, "doll": doll})
	print("started")


func _process(_delta: float) -> bool:
	var path := OS.get_environment("FLIPGRAPH_LINK").get_base_dir().path_join("cue")
	var cue := FileAccess.get_file_as_string(path)
	if cue:
		DirAccess.remove_absolute(path)
		print(cue, " gave ", call(cue))
	return false


func sprite() -> FlipgraphSprite2D:
	var node := FlipgraphSprite2D.new()
	node.graph = load("res://stage.tres")
	node.autoplay = "main"
	root.add_child(node)
	return node


func end() -> void:
	quit()


func pause_tree() -> void:
	paused = true


func go_on_and_fall() -> void:
	for id: String in ["main", "fall", "fall"]:
		hero.play(id, 0, false, false)


func free_hero() -> void:
	hero.free()


func next_level() -> void:
	hero = sprite()
	load(LINK).open({"hero": hero})


func swap_graph() -> void:
	hero.autoplay = ""
	hero.graph = doll.graph


func add_bare() -> void:
	bare = FlipgraphCharacter.new(doll.graph)
	link.add("bare", bare)


func close_bare() -> void:
	bare.close()


func add_layer() -> void:
	link.add("hat", doll.character.get_layer("hat"))


func add_crowd() -> void:
	for number in 1500:
		link.add("extra %d" % number, sprite())


func remove_crowd() -> void:
	for number in 1500:
		link.remove("extra %d" % number)


func close_link() -> void:
	link.close()


func dial() -> void:
	link._connection._dial()


func is_dialling() -> bool:
	return link._connection._peer != null


func colour() -> String:
	var picture := hero.character.get_pieces()[0].picture
	return picture.page.get_image().get_pixelv(picture.region.position).to_html(false)


func objects() -> int:
	return int(Performance.get_monitor(Performance.OBJECT_COUNT))


func has_link() -> bool:
	return link != null


func is_linked() -> bool:
	return link.is_linked()


func hero_ms() -> float:
	return hero.character.get_layer("").save_state().clip_ms
