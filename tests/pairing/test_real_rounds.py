"""Real rounds, replayed: none fails, and ours have no more blemishes than those played."""

from runpy import run_path

from benchmarks.real_pairings import pair


def test_real_rounds(shared):
    replay = run_path(str(shared / "tools" / "score_pairings.py"))
    counts = replay["score"](pair, replay["load"](shared / "crosstables" / "pairings.jsonl"))
    for found in counts.values():
        assert found["failed"] == 0
        for blemish in replay["QUALITY"]:
            assert found[f"own {blemish}"] <= found[f"real {blemish}"], blemish
    assert counts["clean"]["same"] > 0.835 * counts["clean"]["boards"]
