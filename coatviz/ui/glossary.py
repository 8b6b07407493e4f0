"""A heading and a line of help for the columns and facts that recur."""

COLUMNS = {
    "rank": ("#", ""),
    "a": ("Pair", ""),
    "patents": ("Patents", "Inventions: a family, or the copies of one abstract, counts once."),
    "weighted_patents": (
        "Weighted patents",
        "Each patent counts by how much of it is on the subject: two that are half on it make 1.",
    ),
    "share": ("Share", "The topic's share of the words. Within a patent, telling words weigh more."),
    "low_share": ("Lowest", "The lowest share in any of the run's independent chains."),
    "high_share": ("Highest", "The highest share in any of the run's independent chains."),
    "main_topic": (
        "Main topic",
        "The topic with the largest share. Words that fit any topic count for little.",
    ),
    "confidence": ("Confidence", "How likely another run is to choose the same main topic."),
    "recurrence": (
        "Recurrence",
        "How alike the topic came out in the run's independent chains. Trust a low one less.",
    ),
    "first_year": ("From", ""),
    "last_year": ("To", ""),
    "exclusivity": ("Exclusive", "How many of this word's uses fall in this topic."),
    "likeness": (
        "Likeness",
        "From 0% for nothing in common to 100% for the same. People with few patents rank lower.",
    ),
    "counted_as": ("Counted with", "A copy or family member of this patent. Together they count once."),
    "words": ("Top words", ""),
    "link": ("Link", ""),
}
THETA = {
    "probability": (
        "θ",
        "The model's chance that a word of this pair's is on the topic. It is mostly noise for a pair with "
        "few patents, so it sets neither the order nor an edge's colour.",
    )
}
PERCENTAGES = ("share", "confidence", "recurrence", "exclusivity", "likeness")
"""A column whose name ends in one of these holds fractions, and is shown in per cent."""
