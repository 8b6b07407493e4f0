"""A made-up patent export of any size: python -m benchmarks.generate PATENTS OUT.parquet

Words follow Zipf's law within 300 subjects. People work in labs of twelve, and names recur as real ones do.
"""

import sys
from itertools import product

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

SUBJECTS, VOCABULARY, LAB, BLOCK = 300, 200_000, 12, 20_000
FUNCTION_WORDS = ["the", "of", "a", "and", "to", "is", "in", "for", "with", "includes", "first", "wherein,"]
SYLLABLES = ["".join(letters) for letters in product("bcdfghjklmnprtvz", "aeiou")]


def made_up_words(random: np.random.Generator, count: int) -> pa.Array:
    return pa.array(["".join(row) for row in random.choice(SYLLABLES, (count, 4)).tolist()])


def zipf(random: np.random.Generator, kinds: int, size: int, head: float) -> np.ndarray:
    """The chance of rank r goes with 1 / (r + head)."""
    return (head * (1 + kinds / head) ** random.random(size) - head).astype(np.int64)


def joined(values: pa.Array, sizes: np.ndarray, between: str) -> pa.Array:
    return pc.binary_join(pa.ListArray.from_arrays(np.concatenate([[0], np.cumsum(sizes)]), values), between)


def generate(patents: int, path: str) -> None:
    random = np.random.default_rng(0)
    words = pa.concat_arrays([made_up_words(random, VOCABULARY), pa.array(FUNCTION_WORDS)])
    own_words = zipf(random, VOCABULARY, SUBJECTS * 2000, 300).reshape(SUBJECTS, -1)
    labs = max(1, patents // 10)
    parts = [
        pc.utf8_capitalize(made_up_words(random, kinds)).take(zipf(random, kinds, labs * LAB, 20))
        for kinds in (20_000, 300_000)
    ]
    names = pc.binary_join_element_wise(*parts, " ")
    firms = pc.binary_join_element_wise(made_up_words(random, 50_000), "Inc.", " ").take(
        zipf(random, 50_000, labs, 5)
    )

    def text(subjects: np.ndarray, sizes: np.ndarray) -> pa.Array:
        total = sizes.sum()
        choices = [
            VOCABULARY + zipf(random, len(FUNCTION_WORDS), total, 1),
            zipf(random, VOCABULARY, total, 10),
            own_words[np.repeat(subjects, sizes), zipf(random, 2000, total, 3)],
        ]
        return joined(
            words.take(np.choose(random.choice(3, total, p=[0.55, 0.1, 0.35]), choices)), sizes, " "
        )

    def block(start: int, size: int) -> pa.Table:
        lab = zipf(random, labs, size, labs / 30)
        subjects = (lab + random.integers(3, size=size)) % SUBJECTS
        teams = random.geometric(0.3, size).clip(max=LAB)
        seats = random.permuted(np.tile(np.arange(LAB), (size, 1)), axis=1) + LAB * lab[:, None]
        people = seats[np.arange(LAB) < teams[:, None]]
        visitors = random.random(len(people)) < 0.03
        people[visitors] = random.integers(len(names), size=visitors.sum())
        return pa.table(
            {
                "patent_id": [f"US{5_000_000 + start + n}" for n in range(size)],
                "date": (
                    np.datetime64("1990-01-01") + lab * 37 % 9000 + random.integers(3000, size=size)
                ).astype(str),
                "title": text(subjects, random.integers(5, 14, size)),
                "abstract": text(subjects, random.integers(60, 170, size)),
                "inventors": joined(names.take(people), teams, " | "),
                "assignee": firms.take(lab),
                "cpc": [f"{'ABCFGH'[n % 6]}{n // 6 + 10}B{n % 7 + 1}/00" for n in subjects.tolist()],
            }
        )

    blocks = [block(start, min(BLOCK, patents - start)) for start in range(0, patents, BLOCK)]
    pq.write_table(pa.concat_tables(blocks), path, row_group_size=BLOCK)


if __name__ == "__main__":
    generate(int(sys.argv[1]), sys.argv[2])
