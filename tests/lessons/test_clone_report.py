from bowling_nb.lessons.skill_or_luck.pictures import clone_contests


def test_the_winner_s_lead_is_the_difference_of_the_means_as_they_are_printed():
    """These means are 67.33 and 168.67, whose own difference rounds to 101."""
    report = clone_contests().report([(67, 168, 100), (67, 169, 100), (68, 169, 100)])
    assert all(words in report for words in ("mean 67<", "mean 169<", "by 102 points"))
