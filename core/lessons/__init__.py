"""Lessons: their file, their goals, and a student's progress."""

from .goals import is_met, measures
from .lesson import Lesson, course, is_lesson_file, load_lesson
from .lesson_file import Measure, Step, View
from .progress import Record, load_record, save_record
from .saving import save_lesson
