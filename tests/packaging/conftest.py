import sys
import tarfile

import pytest

from tests.packaging.running import ROOT, run


@pytest.fixture
def sources(tmp_path):
    """The source distribution, unpacked. Building here leaves alone the bundle that other tests are serving."""
    run(sys.executable, "-m", "build", "--sdist", "--outdir", tmp_path, ROOT, cwd=tmp_path)
    [archive] = tmp_path.glob("*.tar.gz")
    with tarfile.open(archive) as packed:
        packed.extraction_filter = getattr(tarfile, "data_filter", None)  # which Python has since 3.11.4
        packed.extractall(tmp_path)
    return tmp_path / archive.name.removesuffix(".tar.gz")
