"""The model's answer to what is being tried, and the way to correct it."""

from functools import partial

import numpy as np

from ...control.controller import Controller
from ...core import NEAR_TIE_ODDS, ImagePipeline, Run, TablePipeline
from ..panel import Panel
from ..widgets.controls import menu_tool
from ..widgets.feature_picture import KINDS, byte_picture
from ..widgets.layout import column, row
from ..widgets.probability_bars import ProbabilityBars
from ..widgets.text import Line, percent, without_mnemonic
from ..widgets.thumbnail import Thumbnail


class Answer(Panel):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.name = Line(role="answer")
        self.name.setObjectName("prediction")
        self.name.setAccessibleName("Prediction")
        self.verdict = Line(role="muted")
        self.teach = menu_tool("Teach…", "Wrong? Pick the right class, and the model learns it")
        self.seen = Thumbnail("What the model gets", 56)
        self.bars = ProbabilityBars()
        self._features: np.ndarray | None = None
        words = column(row((self.name, 1), self.teach), self.verdict, spacing=0)
        self.setLayout(column(row((words, 1), self.seen), self.bars, spacing=4))
        controller.probe_changed.connect(self._take_probe)

    def rebuild(self, run: Run) -> None:
        for each in (self.teach, self.seen):
            each.setVisible(isinstance(run.pipeline, ImagePipeline))
        self.bars.set_classes(run.data.classes)
        menu = self.teach.menu()
        menu.clear()
        for label, name in enumerate(run.data.classes):
            key = "&" * (len(name) == 1 and name.isalnum())  # so that typing a digit picks it
            menu.addAction(
                f"This is {key}{without_mnemonic(name)}", partial(self.controller.teach, label)
            )
        if isinstance(run.pipeline, ImagePipeline):
            self.seen.setToolTip(f"What the model gets. {KINDS[run.pipeline.features]}.")
        self._take_probe()

    def refresh(self) -> None:
        run, probabilities = self.controller.run, None
        if not run or not run.batches:
            name, verdict = "", "Press Train first."
        elif self._features is None:
            name, verdict = "", "The answer appears here."
        else:
            probabilities = run.model.classify(self._features)[0]
            best, second = np.argsort(-probabilities, kind="stable")[:2]
            name, verdict = run.data.classes[best], percent(probabilities[best])
            if isinstance(run.pipeline, TablePipeline) and run.pipeline.layout.target:
                verdict += f" that {run.pipeline.layout.target} is {name}"
            if (truth := self.controller.probe_label) is not None:
                verdict += f", labelled {run.data.classes[truth]}"
            elif probabilities[best] < NEAR_TIE_ODDS * probabilities[second]:
                verdict += f", a near tie with {run.data.classes[second]}"
        self.name.setText(name)
        self.verdict.setText(verdict)
        self.bars.display(probabilities)
        self.teach.setEnabled(probabilities is not None and self.controller.can_teach)

    def _take_probe(self) -> None:
        run, probe, seen = self.controller.run, self.controller.probe, None
        if not run or probe is None:
            self._features = None
        elif isinstance(run.pipeline, ImagePipeline):
            features = run.pipeline.extract(probe[None])
            self._features = run.pipeline.scaler.apply(features)
            seen = byte_picture(run.pipeline, features[0])
        else:
            self._features = run.pipeline.transform(probe[None])
        self.seen.display(seen)
        self.refresh()
