import pytest


@pytest.mark.slow
def test_json_lists_every_trial_and_the_best(cli):
    arguments = [
        "--vary",
        "learning-rate=0.0001,0.5,1000",
        "--vary",
        "batch-size=8,32",
        "--epochs",
        20,
    ]
    result = cli("sweep", "--preset", "iris", *arguments, "--json").json
    assert [each["validation_accuracy"] is None for each in result["trials"]] == [False] * 4 + [
        True
    ] * 2
    assert result["best"]["settings"]["learning_rate"] == 0.5
    assert result["best"]["validation_accuracy"] > 0.9
    assert "Best: Learning rate 0.5" in cli("sweep", "--preset", "iris", *arguments).out


@pytest.mark.parametrize("vary", ["speed=1,2", "l2", "l2=a,b", "features=pixels"])
def test_a_bad_grid_is_one_message(cli, vary):
    outcome = cli("sweep", "--preset", "iris", "--vary", vary)
    assert (outcome.status, outcome.err.count("\n")) == (2, 1)
