import pytest

from trainer.roster.lists.matching import Doubt, Match, Person, match_people


def people(*names):
    return [Person((name,)) for name in names]


def test_each_known_pupil_accounts_for_one_namesake():
    matches = match_people(people("петр елкин", "Quill,Ada", "Ada Quill", "Tom"), people("Ёлкин Пётр", "Ada Quill"))
    assert matches == {0: Match(0), 1: Match(1)}


@pytest.mark.parametrize(
    ("listed", "known", "is_near"),
    [
        ("Лесная Вера Ильинична", "Вера Лесная", True),
        ("Лесная В.И.", "Лесная Вера Ильинична", True),
        ("Ada Quil", "Ada Quill", True),
        ("Anne Marie Voss", "Anne-Marie Voss", True),
        ("Sofie Marsh", "Sophie Marsh", True),
        ("Pellow Kira", "Pellow Mira", False),
        ("Орлов Александр Александрович", "Козлов Александр Александрович", False),
        ("Tom Quill", "Ada Quill", False),
        ("Pupil 11", "Pupil 12", False),
    ],
)
def test_near_names(listed, known, is_near):
    assert match_people(people(listed), people(known)) == ({0: Match(0, Doubt.NEAR_NAME)} if is_near else {})


def test_an_id_finds_a_renamed_pupil_and_not_a_stranger():
    known = [Person(("Ada Quill",), frozenset("7"))]
    assert match_people([Person(("Ada Marsh",), frozenset("7"))], known) == {0: Match(0)}
    assert match_people([Person(("Tom Fenn",), frozenset("7"))], known) == {}
