import re
from pathlib import Path

import pytest

from sevenout.classic import game

HERE = Path(__file__).parent
PROMPT = r"(?:for your bet: |\[y\|n\]: |to continue\.|to throw: )(.*)"


@pytest.fixture
def play(craps, tmp_path):
    def run(dice, answers, *flags):
        (tmp_path / "dice.txt").write_text(dice)
        typed = "".join(f"{answer}\n" for answer in answers)
        code, out, err = craps("play", "--dice", tmp_path / "dice.txt", *flags, typed=typed)
        assert (code, err) == (0, "")
        return out.splitlines()

    return run


def answers_in(transcript):
    return re.findall(PROMPT, transcript)


def test_the_assignments_sample_run_line_for_line(play):
    sample = (HERE / "sample-run.txt").read_text()
    dice = (HERE.parent / "data/dice/sample-game.txt").read_text()
    assert play(dice, answers_in(sample)) == sample.splitlines()


def test_the_manuals_sample_runs(craps):
    manual = (HERE.parents[1] / "docs/classic.md").read_text("utf-8")
    samples = re.findall(r"^\$ craps (play.*?)\n(.*?)^```", manual, re.MULTILINE | re.DOTALL)
    assert len(samples) == 2
    for command, sample in samples:
        out = craps(*command.split(), typed="\n".join(answers_in(sample)) + "\n").out
        assert out == sample


@pytest.mark.parametrize(
    ("bet", "reply"),
    [
        *[(bet, "You can't bet negative money!") for bet in ("-1", "-200.5", "-$5", "$-5")],
        *[(bet, "You don't have that much money!") for bet in ("101", "100.5", "1,000", "1e999")],
        pytest.param("9" * 5000, "You don't have that much money!", id="endless"),
        *[(bet, "You need to bet an integer amount!") for bet in (".5", "5." + "0" * 40 + "1")],
        *[(bet, "You need to bet at least $1!") for bet in ("0", "-0", "0.0")],
        *[(bet, "You need to enter a number!") for bet in ("", "ten", "nan", "inf", "1,5", "5 0")],
    ],
)
def test_a_bad_bet_gets_its_message_and_the_prompt_again(play, bet, reply):
    lines = play("3-4", [bet, 10, "n"])
    assert lines[2:4] == [reply, "Enter a whole number for your bet: 10"]
    assert "$110" in lines[-1]


@pytest.mark.parametrize("bet", ["1000", "1000.0", "$1000", "1,000", " $ 1,000.00 ", "\ufeff1000"])
def test_bets_as_people_type_them(play, bet):
    for flag in ("--bank", "--bankroll"):
        assert "$3000 in" in play("3-4", [bet, "n"], flag, "$2,000")[-1]


def test_first_rolls_and_the_keep_playing_question(play):
    lines = play("5-6 1-1 6-6", [10, "maybe", "", " YES ", 20, "y", 30, "No"])
    assert [line for line in lines if "first roll" in line] == [
        "You rolled an 11 on the first roll!  You win the round!",
        "You rolled a 2 on the first roll!  You lose the round!",
        "You rolled a 12 on the first roll!  You lose the round!",
    ]
    assert lines.count("You need to answer y or n!") == 2
    assert lines[-1] == "Thanks for playing!  You leave with $60 in your bank.  Goodbye!"


def test_totals_are_shown_without_faces(play):
    assert "The dice is thrown: 7 total" in play("7", [10, "n"])


@pytest.mark.parametrize(("answers", "bank"), [([], 100), ([10], 110), ([10, "y", 50], 110)])
def test_the_end_of_input_at_any_prompt(play, answers, bank):
    assert f"You leave with ${bank} " in play("3-4 2-2 1-6", answers)[-1]


def test_the_dice_run_out(play):
    *_, news, goodbye = play("2-2", [50, ""])
    assert news == "The recorded dice have run out.  This round doesn't count."
    assert "$100" in goodbye


def test_ctrl_c_says_goodbye(craps, monkeypatch):
    def interrupt(bank):
        raise KeyboardInterrupt

    monkeypatch.setattr(game, "get_bet", interrupt)
    code, out, _ = craps("play")
    assert code == 130
    assert out.endswith("$100 in your bank.  Goodbye!\n")


def test_two_players_take_turns_until_a_bank_is_empty(play):
    answers = [10, 50, "", 100, 151, 150, "", 5, 300, ""]
    lines = play("3-4 5-6 1-1", answers, "--players", 2)
    shooters = [line for line in lines if "shooter" in line]
    assert shooters == [f"Player {number} is the shooter!" for number in (1, 2, 1)]
    assert lines.count("You don't have that much money!") == 1
    assert not any("keep playing" in line for line in lines)
    assert lines[-1] == "Player 2 lost everything!  Player 1 wins the game with $205!"


def test_a_draw(play):
    assert play("6-6", [100, 100, ""], "--players", 2)[-1].endswith("It's a draw!")


def test_the_lucky_word_changes_nothing(craps):
    one, other = (
        craps("play", "--players", 2, "--seed", 4, typed="5\n5\n" + f"{word}\n" * 9).out
        for word in ("", "quit")
    )
    assert len(re.findall("thrown.*", one)) > 1
    assert re.findall("thrown.*", one) == re.findall("thrown.*", other)


def test_names_and_answers_cannot_drive_the_terminal(play):
    lines = play("3-4", [1, 1, "\x1b[2J"], "--names", "\x1b[31mAnn, {Bob}")
    assert all(line.isprintable() for line in lines)
    assert "{Bob} is the shooter!" in lines


@pytest.mark.parametrize(
    ("flags", "typed", "cause"),
    [
        *[(f"--bank {n}", "", "whole dollars") for n in ("0", "-5", "1.5", "nan", "1e10")],
        ("--players 3", "", "--players"),
        ("--players 2 --names Ann", "", "one name for each"),
        ("--names A,B,C", "", "two at most"),
        ("--names Ann,", "", "from 1 to 30"),
        ("--names Ann,ann", "", "Both players"),
        ("--seed 1 --dice night.txt", "", "only one"),
        pytest.param("", "9" * 200_000, "100,000 characters", id="endless line"),
    ],
)
def test_bad_input(craps, flags, typed, cause):
    code, _, err = craps("play", *flags.split(), typed=typed)
    assert code == 2
    assert cause in err
