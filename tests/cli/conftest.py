from types import SimpleNamespace

import pytest

from samehand_app import cli


@pytest.fixture
def samehand(capsys):
    """Runs a command line in this process."""

    def run(*arguments):
        code = cli.run([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return SimpleNamespace(code=code, out=out, err=err)

    return run
