"""The pictures of frames as Qt draws them, placed around their pivot."""

from collections.abc import Iterable

from PIL import Image
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QGuiApplication, QImage, QPainter, QPixmap, QPixmapCache

from flipgraph.model import Clip, Document, Frame, Sprite
from flipgraph.pixels.pictures import picture_of

PIXMAP_CACHE_KB = 256 * 1024


def pixmap_of(document: Document, frame: Frame) -> QPixmap:
    """The trimmed picture; a null pixmap where the frame shows nothing."""
    pixmap = QPixmap()
    sprite = document.sprite(frame)
    if sprite is None or sprite.gone:
        return pixmap
    texture = hash(document.textures.get(frame.texture or ""))
    rect = (sprite.x, sprite.y, sprite.width, sprite.height, sprite.rotated)
    key = f"{texture}{rect}{sprite.fingerprint}"
    if not QPixmapCache.find(key, pixmap) and (picture := picture_of(document, frame)):
        pixmap = as_pixmap(picture)
        QPixmapCache.insert(key, pixmap)
    return pixmap


def as_pixmap(picture: Image.Image) -> QPixmap:
    data = picture.tobytes()
    image = QImage(data, picture.width, picture.height, QImage.Format.Format_RGBA8888)
    return QPixmap.fromImage(image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied))


def thumbnail_of(document: Document, frame: Frame, side: int) -> QPixmap:
    """The frame's whole canvas in a square."""
    ratio = max(screen.devicePixelRatio() for screen in QGuiApplication.screens())
    thumbnail = QPixmap(round(side * ratio), round(side * ratio))
    thumbnail.fill(Qt.GlobalColor.transparent)
    sprite, pixmap = document.sprite(frame), pixmap_of(document, frame)
    if sprite and not pixmap.isNull():
        room = QRectF(thumbnail.rect())
        canvas = QRectF(0, 0, sprite.canvas_width or 1, sprite.canvas_height or 1)
        scale = whole_scale(canvas, room, 1)
        with QPainter(thumbnail) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, scale < 1)
            painter.translate((room.center() - canvas.center() * scale).toPoint())
            painter.scale(scale, scale)
            painter.drawPixmap(sprite.offset_x, sprite.offset_y, pixmap)
    thumbnail.setDevicePixelRatio(ratio)
    return thumbnail


def corner_of(sprite: Sprite | None) -> QPointF:
    """The trimmed picture's top left corner, with the pivot as the origin."""
    if sprite is None:
        return QPointF()
    return QPointF(sprite.offset_x - sprite.pivot_x, sprite.offset_y - sprite.pivot_y)


def extent_of(document: Document, clips: Iterable[Clip | None]) -> QRectF:
    """Holds the canvas of every frame, with the pivot as the origin."""
    sprites = (document.sprite(frame) for clip in clips if clip for frame in clip.frames)
    canvases = {(-s.pivot_x, -s.pivot_y, s.canvas_width, s.canvas_height) for s in sprites if s}
    extent = QRectF()
    for canvas in canvases:
        extent = extent.united(QRectF(*canvas))
    return QRectF(-8, -8, 16, 16) if extent.isEmpty() else extent


def cover_index(clip: Clip) -> int:
    """The frame that stands for a clip at rest: its first picture."""
    return next((place for place, frame in enumerate(clip.frames) if frame.sprite), 0)


def has_same_art(before: Document, after: Document) -> bool:
    return before.textures is after.textures and before.sprite_tables is after.sprite_tables


def whole_scale(extent: QRectF, room: QRectF, pixel_ratio: float) -> float:
    """The largest scale that fits and gives each art pixel a whole number of screen pixels."""
    scale = fitting_scale(extent, room) * pixel_ratio
    return (int(scale) or scale) / pixel_ratio


def fitting_scale(extent: QRectF, room: QRectF) -> float:
    return min(room.width() / extent.width(), room.height() / extent.height())
