"""A taught drawing belongs to its data."""

import shutil

from softmax_gui.core.data.sources import FileSource
from softmax_gui.core.readers.load import load_dataset
from softmax_gui.core.storage.drawings import keep_drawing
from tests.helpers import start
from tests.pictures import picture_folder


def learns_a_drawing(folder):
    return bool(start(load_dataset(FileSource(str(folder))), use_drawings=True).run.events)


def test_other_data_of_the_same_name_does_not_learn_it(tmp_path):
    own, other = picture_folder(tmp_path / "a/data"), picture_folder(tmp_path / "b/data")
    (other / "sky/0.png").unlink()
    dataset = load_dataset(FileSource(str(own)))
    keep_drawing(dataset.inputs[0], dataset, 1)
    assert (learns_a_drawing(own), learns_a_drawing(other)) == (True, False)


def test_its_data_may_grow_or_move(tmp_path):
    dataset = load_dataset(FileSource(str(own := picture_folder(tmp_path / "data"))))
    keep_drawing(dataset.inputs[0], dataset, 1)
    assert learns_a_drawing(shutil.copytree(own, tmp_path / "moved"))
    shutil.copy(own / "sky/0.png", own / "sky/more.png")
    assert learns_a_drawing(own)
