"""What to train: a source of data and some chosen settings. Presets are named ones."""

from dataclasses import dataclass, field

from ..data.sources import Source, source_for
from ..features.kinds import KINDS
from ..support.resources import read_toml
from ..support.translation import tr
from .settings import Settings
from .spec import Value


@dataclass(frozen=True)
class Setup:
    source: Source
    settings: dict[str, Value] = field(default_factory=dict)  # the rest are the data's defaults
    origin: str = ""  # the name of the preset or lesson that it comes from

    @classmethod
    def nearest(cls, source: Source, settings: Settings) -> Setup:
        """The preset that shares most with these settings, or else the bare data."""
        fitting = [
            preset
            for preset in PRESETS.values()
            if preset.source == source and preset.settings.items() <= vars(settings).items()
        ]
        return max(fitting, key=lambda preset: len(preset.settings), default=cls(source))

    @property
    def key(self) -> tuple[object, str]:
        """The same whichever settings were changed, and however its data was edited."""
        return (self.source.kind, "") if self._is_editable else (self.source, self.origin)

    @property
    def _is_editable(self) -> bool:
        return bool(self.source.kind and KINDS[self.source.kind].has_editor)

    @property
    def title(self) -> str:
        """A preset's name on screen."""
        return tr(_PRESETS[self.origin]["title"]) if self.origin in _PRESETS else ""

    def defaults(self) -> Setup:
        """Without whatever flags changed."""
        bare = Setup(self.source)
        return bare if self._is_editable else PRESETS.get(self.origin, bare)


_PRESETS = read_toml("presets")
PRESETS = {
    name: Setup(source_for(entry["data"]), entry.get("settings", {}), name)
    for name, entry in _PRESETS.items()
}
