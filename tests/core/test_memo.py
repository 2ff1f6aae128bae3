from kgbuild.core.memo import Memo


def test_a_result_is_worked_out_once_and_no_more_are_kept_than_allowed():
    asked = []
    memo = Memo(lambda word: asked.append(word) or len(word), most=2)
    assert [memo[word] for word in ("a", "bb", "a", "ccc", "a")] == [1, 2, 1, 3, 1]
    assert asked == ["a", "bb", "ccc", "a"]
    assert len(memo) == 2
