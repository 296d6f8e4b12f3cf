import pytest

from essgui.cli.main import main


@pytest.fixture
def run(capsys):
    """Runs a command, and gives its exit status, standard output and standard error."""

    def run(*words):
        with pytest.raises(SystemExit) as ending:
            main([str(word) for word in words])
        return ending.value.code, *capsys.readouterr()

    return run
