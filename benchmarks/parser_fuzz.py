"""Times each of our readers on spoiled input, and prints its worst. It takes a number of cases, and a seed:

python -m benchmarks.parser_fuzz 100 7
"""

import sys
import time

from tests.support.parser_fuzz import READERS, Reader, spoiled

BYTES = 20_000


def _cpu_ms(reader: Reader, content: bytes) -> float:
    began = time.process_time()
    reader.try_on(content)
    return 1e3 * (time.process_time() - began)


def main(cases: int = 100, seed: int = 0) -> None:
    for name, reader in READERS.items():
        reader.try_on(reader.sample)
        timed = (
            (_cpu_ms(reader, case.of(BYTES // max(1, len(case.stretch)))), case)
            for case in spoiled(reader.sample, cases, seed)
        )
        ms, case = max(timed)
        print(f"{name}: {ms:.0f} ms for {BYTES:,} bytes of {case.stretch!r} after {case.before[-40:]!r}", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
