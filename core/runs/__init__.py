"""A run is the record of one training. It is made, rewound and turned into a model here."""

from .model import Model
from .recording import Training
from .replay import before_last_teaching, dataset_of_run, rewind
from .run import Event, Homework, Label, Run, new_id
from .summary import DataSummary
