"""Lessons: their file, their goals, and a student's progress."""

from .lesson import Lesson, course, is_lesson_file, is_met, load_lesson, measures
from .lesson_file import Measure, Step, View
from .progress import Record, load_record, save_record
from .saving import save_lesson
