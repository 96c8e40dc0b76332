"""How to give each command, and whether its job grows with the log."""

import json
from dataclasses import dataclass

from world import LESSONS, SECRETS, SNAKE_GAMES, Json, World


@dataclass(frozen=True)
class Case:
    args: Json
    # The same on the command line, if that has it.
    cli: str | None = None
    # Whether the job is larger in a larger log. Reading the tree or the taught language counts.
    grows: bool = True
    # A command that must come first, and is not timed.
    after: tuple[str, Json] | None = None


def cases(world: World) -> dict[str, Case]:
    return twenty(world) | asking(world) | snake(world) | lang(world) | history() | room()


def twenty(world: World) -> dict[str, Case]:
    tree, thing = {"tree": "t"}, str(world.things[-1])
    game, start = f"twenty-{LESSONS * world.scale + 1}", ("twenty.start", tree)
    lines = (world.folder / "tree.txt").read_text().splitlines()
    kinds = {"Q:": "question", "A:": "thing"}
    outline = [{kinds[mark]: text} for mark, text in zip(lines[::2], lines[1::2], strict=True)]
    plain = ["stats", "history", "things", "teachers", "rebalance"]
    return {f"twenty.{name}": Case(tree, f"twenty {name} t") for name in plain} | {
        "twenty.start": Case(tree | {"mode": "forgiving"}, "twenty play t --forgiving"),
        "twenty.reply": Case({"game": game, "text": "y"}, grows=False, after=start),
        "twenty.resume": Case({"game": game}, f"twenty play --resume {game}", after=start),
        "twenty.explain": Case({"game": "twenty-1"}, "replay twenty-1 --explain"),
        "twenty.usual": Case({}),
        "twenty.list": Case({}, "twenty list"),
        "twenty.new": Case({"tree": "new", "thing": "owl"}, "twenty new new owl", grows=False),
        "twenty.import": Case(
            {"tree": "new", "source": {"outline": outline}}, "twenty import new tree.txt"
        ),
        "twenty.read_file": Case({"file": "tree.txt"}),
        "twenty.describe": Case(tree | {"about": "a number"}, "twenty about t number"),
        "twenty.export": Case(tree | {"format": "qa"}, "twenty export t"),
        "twenty.shape": Case(tree),
        "twenty.show": Case(tree | {"style": "svg"}, "twenty show t --format svg"),
        "twenty.suggest": Case(tree | {"text": "12"}),
        "twenty.blame": Case(tree | {"thing": thing}, f"twenty blame t {thing}"),
        "twenty.diff": Case(tree | {"from": 1}, "twenty diff t 1"),
        "twenty.find": Case(tree | {"text": "123"}, "twenty find t 123"),
        "twenty.reword": Case(tree | {"node": "zero", "text": "nil"}, "twenty reword t zero nil"),
        "twenty.remove": Case(tree | {"node": "zero"}, "twenty remove t zero"),
        "twenty.merge": Case({"tree": "twin", "other": tree}, "twenty merge twin t"),
    }


def asking(world: World) -> dict[str, Case]:
    tree, game = {"tree": "t"}, {"game": f"ask-{SECRETS * world.scale + 1}"}
    hide, question = ("twenty.hide", tree), {"text": "does it start with k"}
    return {
        "twenty.hide": Case(tree | {"daily": True}, "twenty ask t --daily"),
        "twenty.ask": Case(game | question, after=hide),
        "twenty.hint": Case(game, after=hide),
        "twenty.give_up": Case(game, grows=False, after=hide),
        "twenty.look": Case(game, grows=False, after=hide),
        "twenty.review": Case({"game": "ask-1"}),
        "twenty.dispute": Case({"game": "ask-1", "turn": 1}, "twenty dispute ask-1 1"),
        "twenty.answer": Case(tree | question | {"thing": "zero"}),
        "twenty.questions": Case(tree | {"text": "is it ab"}),
        "twenty.set_race": Case(tree),
        "twenty.race": Case({}, after=("twenty.set_race", tree)),
        "twenty.scores": Case({}, "twenty scores"),
    }


def snake(world: World) -> dict[str, Case]:
    game = {"game": f"snake-{SNAKE_GAMES * world.scale + 1}"}
    start: tuple[str, Json] = ("snake.start", {})
    return {
        "snake.fresh_seed": Case({}, grows=False),
        "snake.start": Case({}, grows=False),
        "snake.steer": Case(game | {"moves": ["up"]}, grows=False, after=start),
        "snake.advance": Case(game | {"tick": 0, "moves": ["up"]}, grows=False, after=start),
        "snake.quit": Case(game, grows=False, after=start),
        "snake.play": Case({"moves": ["down"] * 9}, "snake play --moves DDDDDDDDD", grows=False),
        "snake.autoplay": Case(
            {"seed": 1, "size": [10, 10]}, "snake auto --seed 1 --size 10x10", grows=False
        ),
        "snake.seek": Case(
            {"game": "snake-1", "tick": 400}, "replay snake-1 --tick 400", grows=False
        ),
        "snake.reel": Case({"game": "snake-1"}, grows=False),
        "snake.race": Case({"game": "snake-1", "ghost": "snake-2"}, grows=False),
        "snake.best_scores": Case({}),
        "snake.scores": Case({"top": 10}, "snake scores"),
    }


def lang(world: World) -> dict[str, Case]:
    rows = map(json.loads, (world.folder / "log.jsonl").read_text().splitlines())
    lesson = next(row["events"][0] for row in rows if row.get("stream") == "language/toy")
    say = ("lang.say", {"phrase": "guten Morgen"})
    return {
        "lang.identify": Case({"text": "guten Morgen"}, "lang identify Morgen"),
        "lang.identify_many": Case({"texts": ["guten Morgen"] * 100}),
        "lang.say": Case(say[1]),
        "lang.finish": Case({"game": "lang-1"}, grows=False, after=say),
        "lang.list": Case({}, "lang list"),
        "lang.shipped": Case({}, "lang shipped"),
        "lang.chain": Case({"language": "toy"}, "lang model toy"),
        "lang.weigh": Case({"text": "guten Morgen"}),
        "lang.multiply": Case({"word": "Morgen", "languages": ["de", "toy"]}),
        "lang.preview": Case({"sample": {"language": "new", "text": "guten Morgen"}}, grows=False),
        "lang.add": Case({"codes": ["nl"]}, "lang add nl", grows=False),
        "lang.learn": Case({"language": "new", "counts": lesson["learned"]["counts"]}),
        "lang.learn_text": Case(
            {"language": "new", "text": world.text}, "lang learn new words.txt"
        ),
        "lang.forget": Case({"language": "toy"}, "lang forget toy"),
    }


def history() -> dict[str, Case]:
    into = {"into": "new.db"}
    return {
        "history.games": Case({}, "games"),
        "history.find_game": Case({"name": "last"}, grows=False),
        "history.read_log": Case({"newest": True, "limit": 100}, "log -n 100", grows=False),
        "history.transcript": Case({"game": "twenty-1"}, "replay twenty-1", grows=False),
        "history.undo": Case({"by": "pupil3"}, "undo --by pupil3"),
        "history.redo": Case({}, "redo", after=("history.undo", {})),
        "history.export": Case({"file": "new.jsonl"}, "export"),
        "history.import": Case({"file": "game.jsonl"}, "import game.jsonl"),
        "history.verify": Case({}, "verify"),
        "history.backup": Case({"file": "new.db"}, "backup new.db"),
        "history.redact": Case(into | {"text": "pupil3"}, "redact pupil3 --into new.db"),
        "history.redact_in_place": Case({"text": "pupil3"}, "redact pupil3 --in-place"),
        "history.preview_redaction": Case({"text": "pupil3"}, "redact pupil3 --dry-run"),
        "history.salvage": Case(into, "salvage --into new.db"),
    }


def room() -> dict[str, Case]:
    plain = ["describe", "people", "changes", "shelf", "free_unused_seats"]
    return {f"room.{name}": Case({}) for name in plain} | {
        "room.report": Case({}, "room report"),
        "room.set": Case({"open": False}, grows=False),
        "room.send_away": Case({"name": "pupil3"}),
        "room.readmit": Case({"name": "pupil3"}),
        "room.set_tree": Case({"tree": "t", "learns": False}),
        "room.challenges": Case({"tree": "t"}),
        "room.read_draft": Case({"text": "Q: Can it fly?\nA: owl\nA: cat"}, grows=False),
        "room.cover": Case({"game": "twenty-1", "reply": {}}, grows=False),
    }
