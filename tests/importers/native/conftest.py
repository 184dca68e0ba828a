import numpy as np
import pytest

from flipgraph.problems import FlipgraphError
from flipgraph_importers.native import read_native


@pytest.fixture
def read(tmp_path):
    def read_bytes(data, **options):
        path = tmp_path / "hero.aseprite"
        path.write_bytes(data)
        return read_native(path, **options)

    return read_bytes


@pytest.fixture
def shown(read):
    """Each frame on its canvas, as rows of RGBA tuples."""

    def frames_of(data):
        sheet = read(data)
        texture, pictures = np.array(sheet.texture), []
        for frame in sheet.frames:
            canvas = np.zeros((frame.canvas_height, frame.canvas_width, 4), int)
            cut = texture[frame.y :, frame.x :][: frame.height, : frame.width]
            canvas[frame.offset_y :, frame.offset_x :][: frame.height, : frame.width] = cut
            pictures.append([list(map(tuple, row)) for row in canvas.tolist()])
        return pictures

    return frames_of


@pytest.fixture
def refused(read):
    def error_of(data):
        with pytest.raises(FlipgraphError) as caught:
            read(data)
        return caught.value

    return error_of
