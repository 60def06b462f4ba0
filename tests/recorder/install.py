"""Installs Java 8 (conda-forge) and Hive's jars (Maven Central), and compiles the shell against them."""

import os
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
CACHE = Path(os.environ.get("HIVELAB_RECORDER_CACHE", Path.home() / ".cache/hivelab-recorder"))
JDK = CACHE / "jdk8"


def class_path(version: str) -> str:
    pom, jars, classes = HERE / f"jars/hive-{version}.xml", CACHE / f"jars-{version}", CACHE / f"classes-{version}"
    if not JDK.exists():
        subprocess.run(["micromamba", "create", "-qy", "-p", JDK, "-c", "conda-forge", "openjdk=8"], check=True)
    if is_stale(jars, [pom]):
        goal = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:build-classpath"
        subprocess.run(["mvn", "-B", "-q", "-f", pom, goal, f"-Dmdep.outputFile={jars}"], check=True)
        jars.touch()
    sources = sorted(HERE.glob("java/*.java"))
    if is_stale(classes / "HiveShell.class", sources):
        classes.mkdir(exist_ok=True)
        subprocess.run([JDK / "bin/javac", "-proc:none", "-nowarn", "-cp", jars.read_text(), "-d", classes, *sources], check=True)
    return f"{classes}:{jars.read_text()}"


def is_stale(product: Path, sources: list[Path]) -> bool:
    return not product.exists() or any(source.stat().st_mtime > product.stat().st_mtime for source in sources)
