import io
import json
import sys
from dataclasses import dataclass

import pytest

from trainer.cli import main


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def lines(self):
        assert (self.status, self.err) == (0, "")
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def json(self):
        (only,) = self.lines
        return only

    @property
    def refusal(self):
        assert (self.status, self.out, self.err.count("\n")) == (2, "", 1)
        return self.err


@pytest.fixture
def trainer(capsys, monkeypatch, tmp_path):
    """Runs a command in this process, in a scratch folder that also holds the default data folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("trainer.cli.options.user_data_path", lambda *_name, **_how: tmp_path / "default")
    monkeypatch.setattr("trainer.cli.progress._SECONDS_BETWEEN_REPORTS", 3600)

    def run(*arguments, stdin=""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        with pytest.raises(SystemExit) as ended:
            main([str(argument) for argument in arguments])
        return Ran(ended.value.code, *capsys.readouterr())

    return run
