import io

import pyarrow as pa

from lexnet.graph import text_files


def test_batches_are_written_in_order_and_empty_ones_are_skipped(monkeypatch):
    monkeypatch.setattr(text_files, "_BATCH_ROWS", 3)
    numbers = pa.table({"n": range(500)})
    tables = [numbers[:0], pa.concat_tables([numbers[:0], numbers[:200]]), numbers[200:]]
    file = io.BytesIO()
    assert text_files.write_rows(file, tables, text_files.as_csv) == 500
    assert file.getvalue().decode().split("\n") == [*map(str, range(500)), ""]
