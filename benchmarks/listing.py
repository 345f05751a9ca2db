"""Every benchmark, and how `python -m benchmarks --tiny` shrinks it."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Tiny:
    arguments: str = ""
    # Smaller values for its module's constants. Those of another module are named in full.
    constants: dict[str, object] = field(default_factory=dict)
    # True where the target is a right answer, which a tiny run must give too.
    must_meet_target: bool = False
    # A package that the project does not install.
    needs: str = ""


def _scaled(**constants: object) -> Tiny:
    return Tiny("--scale 0.002", constants)


_SHORT_RUSH = {"speed.crowd.SERVERS": 2, "speed.crowd.EVERY": 0.2, "speed.crowd.MOVES_EACH": 2}

# By module. The slowest come first, so that the others run while those wait.
BENCHMARKS = {
    "kills": Tiny("--kills 1 --tables 3 --seed 1", {"TIDY_SECONDS": 1, "LONGEST_PLAY": 0.2}),
    "speed.tournament": _scaled(WITHIN=0.1, OTHER_TABLES=2, OTHERS_EVERY=0.05),
    "speed.restart": _scaled(
        SERVERS=2, SAMPLE_SECONDS=0.2, TURN_SECONDS=3, WATCH_SECONDS=2, NEW_TABLES=4
    ),
    "archive": Tiny("--scale 0.002", {"speed.past.STOCK_SHOES": 5}),
    "speed.jobs": Tiny("--scale 0.002", {"TABLES": 2, "speed.past.STOCK_SHOES": 5}),
    "speed.boards": Tiny(
        "--scale 0.006",
        {
            "TABLES": 2,
            "SPELLS": 2,
            "MOVE_EVERY": 0.05,
            "TABLES_FLAT_OUT": 2,
            "speed.past.STOCK_SHOES": 5,
        },
    ),
    "speed.overview": Tiny(
        "--scale 0.002",
        {
            "speed.boards.TABLES": 2,
            "speed.boards.SPELLS": 2,
            "speed.boards.MOVE_EVERY": 0.05,
            "speed.past.STOCK_SHOES": 5,
        },
    ),
    "speed.uploads": _scaled(FILES=2, TABLES=2),
    "skill.speed": Tiny("--scale 0.005", {"THINKING": 0.02, "CHARTS": {"vegas": {}}}),
    "skill.counting": Tiny("--players 2", {"COLD": {"arcade": {}}}),
    "speed.workers": _scaled(),
    "speed.calls": _scaled(SOLO_TABLES=2),
    "speed.overload": _scaled(SERVERS=2, EVERY=0.2, TABLES_FLAT_OUT=2),
    "speed.memory": _scaled(SERVERS=2, WAVES=2, MOVES_EACH=2, WAIT_FOR_IDLE=False),
    "speed.crowd": Tiny("--scale 0.002", {"RUNS": 1, **_SHORT_RUSH}),
    "speed.slow_disk": Tiny("--scale 0.002", _SHORT_RUSH),
    "speed.cpu": _scaled(SERVERS=2, TURNS=1, WARM_UP_MOVES_EACH=1, TABLES_FLAT_OUT=5),
    # Fewer moves could take less CPU time than Linux counts in one tick.
    "languages": Tiny("60", {"TURNS": 1, "TABLES": 2}),
    "simulate": Tiny("--moves 20"),
    "odds_speed": Tiny("--hints 2 --table classic", {"MOST_DEALS": 1, "PLAIN_EDGE": False}),
    "skill.seasons": Tiny("--seasons 2 --preset classic", {"SAMPLE": 5}),
    "engine_vs_odds": Tiny("--rounds 1000 --preset classic", must_meet_target=True),
    "fuzz": Tiny("--cases 200", must_meet_target=True),
    "tournament_length": Tiny("--seeds 1", {"TARGETS": {3: 8}}),
    "waiting": Tiny(constants={"TRIALS": 1}),
    "cash_in": Tiny("--players 50"),
    "old_tables": Tiny("--tables 5", {"TRIES": 2}),
    "mutants": Tiny("payout._net#1", must_meet_target=True, needs="mutmut"),
}
