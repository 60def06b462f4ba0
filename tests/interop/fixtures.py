"""Has real Hive, Spark and pyarrow write the files that engine/serde's tests read, and records Hive's rows."""

import gzip
import json
import shutil
import tempfile
from pathlib import Path

import pyarrow.orc
import pyarrow.parquet
from peers import HERE, real_hive, run_on, start_spark

OUT = HERE.parent.parent / "engine/serde/testdata/peers"
EDGES = """\
true|127|32767|2147483647|9223372036854775807|3.4028235E38|1.7976931348623157E308|9999999.99|99999999999999.9999|9999999999999999999999999999.9999999999|größe 城 😀|abcd|12345678|aGk=|9999-12-31|2261-12-31 23:59:59.999999|1,\\N,3|a:1.5,b:\\N|x,1:\\N:3
false|-128|-32768|-2147483648|-9223372036854775808|-1.5|-4.9E-324|-9999999.99|-0.0001|-9999999999999999999999999999.9999999999||a|x ||1600-01-01|1901-02-03 04:05:06.789|\\N,\\N|k:0|\\N,\\N
true|0|0|0|0|NaN|-Infinity|0|1.5|0.0000000001|NULL|é|é|b2s=|1970-01-01|1970-01-01 00:00:00|0|:1|y,7
\\N
"""
TABLES = ("edges", "runs")
HADOOP = "org.apache.hadoop.io.compress."
ORC, PARQUET = "ORC TBLPROPERTIES ('orc.compress'='{}')", "PARQUET TBLPROPERTIES ('parquet.compression'='{}')"
HIVE = {
    "2.3": {"zlib.orc": ORC, "snappy.parquet": PARQUET},
    "3.1": {"none.orc": ORC, "zlib.orc": ORC, "snappy.orc": ORC, "lz4.orc": ORC, "uncompressed.parquet": PARQUET, "gzip.parquet": PARQUET},
    "4": {"zstd.orc": ORC, "zstd.parquet": PARQUET},
}


def codec_of(name: str) -> str:
    return name.split(".")[0].split("-")[0]


def write_with_hive(version: str, data: Path) -> None:
    script = (HERE / "fixtures.hql").read_text()
    files = {f"{table}.hive-{version}.{name}": (table, clause.format(codec_of(name).upper())) for table in TABLES for name, clause in HIVE[version].items()}
    for number, (table, clause) in enumerate(files.values()):
        script += f"CREATE TABLE t{number} STORED AS {clause} AS SELECT * FROM {table};\n"
    if version == "3.1":
        script += "SET hive.exec.compress.output=true;\n"
        for codec, ending in {"GzipCodec": "gz", "DefaultCodec": "deflate", "BZip2Codec": "bz2"}.items():
            script += f"SET mapreduce.output.fileoutputformat.compress.codec={HADOOP}{codec};\nCREATE TABLE t{len(files)} AS SELECT * FROM edges;\n"
            files[f"edges.hive-{version}.text.{ending}"] = ("edges", "")
    with real_hive(version) as hive:
        steps = run_on(hive, script + "SELECT * FROM edges;\nSELECT * FROM runs;\n", data)
        for number, name in enumerate(files):
            shutil.copy(next((hive.root / f"hdfs/user/hive/warehouse/t{number}").glob("0*")), OUT / name)
    if version == "3.1":
        rows = {table: step["rows"] for table, step in zip(TABLES, steps[-2:])}
        (OUT / "rows.json.gz").write_bytes(gzip.compress(json.dumps(rows).encode(), mtime=0))


def write_with_spark(scratch: Path) -> None:
    spark = start_spark(scratch)
    for table in TABLES:
        rows = spark.read.orc(str(OUT / f"{table}.hive-3.1.none.orc"))
        for name, options in {
            "snappy.orc": {}, "zstd.orc": {}, "zlib-v1.orc": {"orc.write.format": "0.11"},
            "snappy.parquet": {}, "lz4.parquet": {}, "zstd-v2.parquet": {"parquet.writer.version": "v2"},
        }.items():
            folder = scratch / f"{table}.{name}"
            rows.write.save(str(folder), name.split(".")[1], compression=codec_of(name), **options)
            shutil.copy(next(folder.glob("part-*")), OUT / f"{table}.spark.{name}")
    spark.stop()


def write_with_pyarrow() -> None:
    for table in TABLES:
        rows = pyarrow.orc.read_table(OUT / f"{table}.hive-3.1.none.orc")
        for codec in ("uncompressed", "zlib", "snappy", "zstd"):
            pyarrow.orc.write_table(rows, OUT / f"{table}.pyarrow.{codec}.orc", compression=codec, dictionary_key_size_threshold=0.5)
        delta = {"n": "DELTA_BINARY_PACKED", "own": "DELTA_BYTE_ARRAY", "repeated": "DELTA_LENGTH_BYTE_ARRAY", "quarter": "BYTE_STREAM_SPLIT"}
        for name, options in {
            "none": {}, "snappy": {"row_group_size": 250}, "gzip": {"data_page_size": 64, "write_batch_size": 50}, "brotli": {"store_decimal_as_integer": True}, "lz4": {},
            "zstd-v2": {"data_page_version": "2.0", "use_dictionary": False, "column_encoding": delta if table == "runs" else None},
        }.items():
            pyarrow.parquet.write_table(rows, OUT / f"{table}.pyarrow.{name}.parquet", compression=codec_of(name), store_schema=False, **options)


with tempfile.TemporaryDirectory() as temporary:
    shutil.rmtree(OUT, ignore_errors=True)
    OUT.mkdir(parents=True)
    (Path(temporary) / "data/local").mkdir(parents=True)
    (Path(temporary) / "data/local/edges.txt").write_text(EDGES)
    for release in HIVE:
        write_with_hive(release, Path(temporary) / "data")
    write_with_spark(Path(temporary))
    write_with_pyarrow()
