"""What `trainer serve` was asked for, as each worker process gets it."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Settings:
    data: Path
    board_digits: str
    cdn: bool
    url: str | None
    network_url: str | None
    # With no --host, --url or --proxy, the administrator's page decides whether the classroom gets in.
    has_classroom_switch: bool
