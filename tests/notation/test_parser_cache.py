import lark
import pytest

from cribnote.notation.parser_cache import cached


@pytest.fixture
def builds(tmp_path, monkeypatch):
    """Return a function that asks for a parser, and says whether it had to be built."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))

    def ask(word="go"):
        built = []
        parser = cached(word, lambda: built.append(1) or lark.Lark(f'start: "{word}"', parser="lalr"))
        assert parser.parse(word).data == "start"
        return bool(built)

    return ask


def test_a_parser_is_built_once_for_each_grammar(builds):
    assert [builds(), builds(), builds("nobs")] == [True, False, True]


@pytest.mark.parametrize("pattern", ["cribnote", "cribnote/*"])
def test_nothing_is_loaded_that_other_users_can_write(builds, tmp_path, pattern):
    builds()
    next(tmp_path.glob(pattern)).chmod(0o777)
    assert builds()


def test_a_damaged_file_is_replaced(builds, tmp_path):
    builds()
    (file,) = tmp_path.glob("cribnote/*")
    file.write_bytes(file.read_bytes()[:-40])
    assert [builds(), builds()] == [True, False]


def test_no_place_for_a_cache_is_no_error(builds, tmp_path):
    (tmp_path / "cribnote").touch()
    assert [builds(), builds()] == [True, True]
