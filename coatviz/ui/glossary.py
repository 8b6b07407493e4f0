"""A heading and a line of help for the columns that recur."""

COLUMNS = {
    "rank": ("#", ""),
    "a": ("Pair", ""),
    "patents": ("Patents", "Inventions: a family, or the copies of one abstract, counts once."),
    "weighted_patents": (
        "Patents on topic",
        "Each patent counts by the topic's share of its words: two patents half on the topic make 1.",
    ),
    "share": ("Share", "The topic's share of the words."),
    "confidence": ("Confidence", "How likely another run is to choose the same topic."),
    "recurrence": (
        "Recurs",
        "How alike the topic is in the run's independent chains. Low means less to be trusted.",
    ),
    "first_year": ("From", ""),
    "last_year": ("To", ""),
    "exclusivity": ("Exclusive", "How many of this word's uses fall in this topic."),
}
PERCENTAGES = ("share", "confidence", "recurrence", "exclusivity", "likeness")
"""A column whose name ends in one of these holds fractions, and is shown in per cent."""
