"""A run is the record of one training. It is made, rewound and turned into a model here."""

from .homework import Homework
from .model import Model
from .recording import Training
from .reload import dataset_of_run
from .replay import before_last_teaching, rewind
from .run import Event, Label, Run, new_id
from .summary import DataSummary
