"""The benchmark reads a server's log while the server is still writing it."""

from tests.support.processes import Server

LINE = '{"level": "error", "event": "Zoë\u2028fell"}\n'.encode()


def test_a_log_line_is_read_only_once_it_is_whole(tmp_path):
    server, output = Server(tmp_path), tmp_path / "output.txt"
    for written in range(len(LINE)):
        output.write_bytes(LINE + LINE[:written])
        assert server.errors == [{"level": "error", "event": "Zoë\u2028fell"}]
    output.write_bytes(LINE + LINE)
    assert len(server.errors) == 2
