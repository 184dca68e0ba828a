extends Node2D

var hero := FlipgraphSprite2D.new()
var drawn := ""


func _ready() -> void:
	hero.graph = load("res://stage.tres")
	hero.position = Vector2(8, 16)
	add_child(hero)
	hero.play("main")
	FlipgraphLink.open({"hero": hero})
	RenderingServer.frame_post_draw.connect(look)


func _process(_delta: float) -> void:
	if hero.get_parameter("on"):
		hero.set_parameter("n", hero.get_parameter("n") + 1)
		hero.set_parameter("mood", "calm" if hero.get_parameter("n") < 40 else "sad")


func look() -> void:
	var colour := get_viewport().get_texture().get_image().get_pixel(0, 0).to_html(false)
	if colour != drawn:
		drawn = colour
		print("colour #" + colour)
