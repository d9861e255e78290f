"""What every room needs: errors, progress, safe files, translation, processes and speed."""

from .errors import message_of, some_of
from .files import clear_abandoned_scratch, home, readable, replacing
from .matrices import dense, filled_columns
from .processes import fill_missing_streams, helpers_ignoring_current_folder
from .progress import Cancelled, Progress
from .resources import MANUAL, RESOURCES, read_toml
from .threads import one_blas_thread
from .translation import LANGUAGES, language, set_language
