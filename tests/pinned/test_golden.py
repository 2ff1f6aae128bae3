"""No result for corpus/ changes unnoticed. After a change that is meant, run `make golden`."""

from goldens import GOLDEN, annotations, graph, parsed


def test_the_annotations():
    found, golden = annotations(), (GOLDEN / "corpus.jsonl").read_text("utf-8")
    assert parsed(found) == parsed(golden)
    assert found == golden


def test_the_graph():
    found, golden = set(graph().splitlines()), set((GOLDEN / "corpus.nq").read_text("utf-8").splitlines())
    assert (sorted(golden - found)[:20], sorted(found - golden)[:20]) == ([], [])
