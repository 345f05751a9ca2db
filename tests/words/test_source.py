"""Reads the source for words outside the catalogue, and for entries that could not be filled."""

import ast
import importlib
import re
from collections import defaultdict
from functools import cache

import pytest

from bot.core.refusal import Refusal
from bot.words import extract
from bot.words.catalogue import places_in
from bot.words.extract import MARKERS, called

# Only the host reads what these say, on the command line, which is in English.
FOR_THE_HOST = (
    *("bot/cli/", "bot/db/", "bot/words/"),
    *("bot/core/config.py", "bot/core/export/", "bot/features/backup/"),
)
# These translate at once, and so need a reader.
_TRANSLATING = ("_", "pgettext", "ngettext")
# These are given an entry's values along with it.
_FILLING = (*_TRANSLATING, "Refusal", "Impossible", "advise", "sentence")

# Calls whose text is an entry, a command's description, a pattern or a line in the host's log.
_NOT_PROSE = {
    *MARKERS,
    *("describe", "Group", "Choice", "command", "compile", "match", "fullmatch", "sub", "search"),
    *("debug", "info", "warning", "error", "exception", "critical", "Route", "TypeVar"),
    "__init__",
    # Its reason is for whoever reads the code.
    "Exempt",
    # A job's kind is a stored value.
    *("DatabaseJob", "BackgroundJob", "OutboxJob", "BigJob"),
}
# English that a user may type, and that is never shown.
_TYPED = {"for good", "for ever"}
# A bug's message goes to the log. A refusal's goes to a player.
_BUG = re.compile(r"\w*(Error|Exception)|BadExport|Undelivered|StoreUnavailable")
_ANY_WORD = re.compile(r"\b([A-Z][a-z]{2,}|No)\b|[a-z]{2,}[,.:]? | [a-z]{2,}")
_SENTENCE = re.compile(r"\b[A-Z][a-z]*,? [a-z]+ [a-z]+|[a-z]{2,} [a-z]{2,}[.?!]$")


@cache
def modules():
    return {
        path.relative_to(extract.ROOT).as_posix(): ast.parse(path.read_text(encoding="utf-8"))
        for path in extract.source_files()
    }


@pytest.fixture(scope="module", autouse=True)
def _forget_the_modules():
    """The collector would walk their trees again and again in the tests that follow."""
    yield
    modules.cache_clear()
    draws.cache_clear()


@cache
def draws(name, tree):
    """Whether it makes what users read, so that even one loose word is suspect."""
    calls = {called(node) for node in ast.walk(tree) if isinstance(node, ast.Call)}
    return name.startswith("cogs/") or "messages" in name or not calls.isdisjoint(_TRANSLATING)


def for_users(drawing):
    found = {name: tree for name, tree in modules().items() if not name.startswith(FOR_THE_HOST)}
    return {name: tree for name, tree in found.items() if draws(name, tree) == drawing}


def loose_strings(node):
    """All but docstrings, annotations, and what is given to a call in `_NOT_PROSE`."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        children = []
    elif isinstance(node, ast.Call) and called(node) == "Leaderboard":
        # Its `amount` is SQL.
        children = [keyword for keyword in node.keywords if keyword.arg != "amount"]
    elif isinstance(node, ast.Call) and called(node) in MARKERS:
        children = [
            node.func,
            *node.keywords,
            *(a for a in node.args if not isinstance(a, ast.Constant)),
        ]
    elif (
        isinstance(node, ast.Call) and (called(node) in _NOT_PROSE or _BUG.fullmatch(called(node)))
    ) or isinstance(node, ast.Assert):
        children = []
    types = getattr(node, "annotation", None), getattr(node, "returns", None)
    for child in children:
        if child not in types:
            yield from loose_strings(child)


def prose(tree, pattern):
    return [
        f"line {node.lineno}: {node.value!r}"
        for node in loose_strings(tree)
        if node.value not in _TYPED and pattern.search(re.sub(r"`[^`]*(`|$)", "", node.value))
    ]


def misuses(node, deferred=False):
    """`deferred` inside a function, which runs only once there is a reader."""
    if isinstance(node, ast.Call) and (name := called(node)) in MARKERS:
        texts = node.args[name in ("pgettext", "NP_") :][: 1 + (name == "ngettext")]
        given = {keyword.arg for keyword in node.keywords}
        given |= {"count"} if name == "ngettext" else set()
        if name in _TRANSLATING and not deferred:
            yield f"line {node.lineno}: translated on import; mark it with N_"
        for text in texts:
            if isinstance(text, ast.JoinedStr | ast.BinOp):
                yield f"line {node.lineno}: an entry is built from pieces"
            elif isinstance(text, ast.IfExp) and isinstance(text.body, ast.Constant):
                yield f"line {node.lineno}: mark each choice of entry by itself"
            elif isinstance(text, ast.Constant):
                places = places_in(text.value)
                if not all(place.isidentifier() for place in places):
                    yield f"line {node.lineno}: a place must be a plain name"
                elif name in _FILLING and None not in given and places - given:
                    yield f"line {node.lineno}: nothing fills {sorted(places - given)}"
    match node:
        case ast.Attribute(ast.Call() as call, "lower" | "upper" | "capitalize" | "title"):
            if called(call) in {*MARKERS, "label"}:
                yield f"line {node.lineno}: a word's case is the translator's to choose"
    inside = deferred or isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda)
    for child in ast.iter_child_nodes(node):
        yield from misuses(child, inside)


def faults(trees, find):
    assert len(trees) > 30, "the source has moved, and this test must follow it"
    return [f"{name}, {fault}" for name, tree in trees.items() for fault in find(tree)]


def test_every_path_that_is_left_out_exists():
    assert [path for path in FOR_THE_HOST if not (extract.ROOT / path).exists()] == []


def test_drawing_has_no_word_outside_the_catalogue():
    assert faults(for_users(drawing=True), lambda tree: prose(tree, _ANY_WORD)) == []


def test_the_rest_has_no_sentence_outside_the_catalogue():
    assert faults(for_users(drawing=False), lambda tree: prose(tree, _SENTENCE)) == []


def test_every_entry_is_whole_is_filled_and_waits_for_its_reader():
    assert faults(modules(), misuses) == []


def test_an_entry_has_one_plural_and_its_forms_have_the_same_places():
    plurals = defaultdict(set)
    for entry in extract.in_source():
        plurals[entry.context, entry.text].add(entry.plural)
        if entry.plural:
            assert places_in(entry.text) | {"count"} == places_in(entry.plural) | {"count"}, entry
    assert len(plurals) > 500
    assert {key: found for key, found in plurals.items() if len(found) > 1} == {}


@pytest.mark.parametrize(
    "source",
    [
        'button("Hit")',
        'f"{name} wins"',
        'f"round {number}"',
        '_("{name} bets.", name="a player")',
        'raise TableFull("That cannot be done.")',
        'Refusal("No seat for {name}.", name="a player").advise("Wait.")',
    ],
)
def test_loose_words_are_noticed(source):
    assert prose(ast.parse(source), _ANY_WORD)


@pytest.mark.parametrize(
    "source",
    [
        'TITLE = _("Rules")',
        'lambda: _(f"{name} bets.")',
        'lambda: _("{name} bets {amount}.", name=name)',
        'lambda: _("{amount:,} chips", amount=1)',
        'lambda: _("Hit").lower()',
        'Refusal(f"{name} is seated.")',
        'Refusal("This table seats {seats}.")',
    ],
)
def test_misuse_of_the_catalogue_is_noticed(source):
    assert list(misuses(ast.parse(source)))


@cache
def refusals():
    """Every class of refusal, by name."""
    for name in modules():
        if not name.startswith(("bot/cli/", "bot/db/")):
            importlib.import_module(name.removesuffix(".py").replace("/", "."))

    def family(parent):
        return [parent, *(kind for child in parent.__subclasses__() for kind in family(child))]

    ours = (kind for kind in family(Refusal) if not kind.__module__.startswith("tests"))
    return {kind.__name__: kind for kind in ours}


def wordless(tree):
    """Refusals that are made with no text, of a class that has no words of its own."""
    for node in ast.walk(tree):
        match node:
            case ast.Call(made, []) | ast.Raise(ast.Name() | ast.Attribute() as made):
                kind = refusals().get(getattr(made, "id", None) or getattr(made, "attr", ""))
                if kind and not kind.wording and kind.__init__ is Refusal.__init__:
                    yield f"line {node.lineno}: {kind.__name__} has no words"
            case ast.ClassDef(name) if name in refusals():
                for call in ast.walk(node):
                    match call:
                        case ast.Call(ast.Attribute(attr="__init__"), [ast.Constant(str()), *_]):
                            yield f"line {call.lineno}: mark the entry with sentence()"


def test_every_refusal_has_wording():
    assert {"Refusal", "Impossible", "Stale", "Paused"} <= set(refusals())
    shown = dict(modules())
    # Its refusal only foretells that an answer will be private. Nobody reads it.
    del shown["bot/features/table/audience.py"]
    assert faults(shown, wordless) == []


@pytest.mark.parametrize(
    "source",
    [
        "raise Refusal",
        "raise refusal.Impossible(seats=7)",
        'class Stale(Refusal):\n def __init__(self): super().__init__("Too late.")',
    ],
)
def test_a_refusal_with_no_wording_is_noticed(source):
    assert list(wordless(ast.parse(source)))
