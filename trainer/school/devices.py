"""A tablet on which a class's pupils log in by tapping their names."""

from typing import NamedTuple


class ClassDevice(NamedTuple):
    id: int
    class_id: int
    created_at: float
